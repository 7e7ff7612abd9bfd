import tomllib

import pytest

from blockwell import load_ruleset
from blockwell.errors import InputError
from blockwell.formats.keys import EVERYWHERE, SCREEN_ACTIONS, WITHOUT_A_MENU, KeysFile, keymaps
from blockwell.formats.ruleset import parse_ruleset
from blockwell.paths import resource
from blockwell.store.config import load_config


def test_no_screens_default_keys_clash():
    file = tomllib.loads(resource("config", "keys.toml").read_text())
    for screen, own in file["screens"].items():
        tables = [own, file["everywhere"], {} if screen in WITHOUT_A_MENU else file["menus"]]
        keys = [key for table in tables for bound in table.values() for key in bound]
        assert len(keys) == len(set(keys)), screen


def test_every_action_has_a_key_and_shift_has_none():
    for screen, keymap in load_config().keymaps.items():
        assert {*SCREEN_ACTIONS[screen], *EVERYWHERE} <= set(keymap.values())
        assert not {"lshift", "rshift"} & set(keymap)


def test_a_clash_is_refused():
    with pytest.raises(InputError, match=r'screens\.play\.hold: the key "m" is already bound to mute'):
        keymaps(KeysFile({"mute": ("m",)}, {}, {"play": {"hold": ("M",)}}))


def test_a_wrong_key_name_gets_examples_and_not_every_name():
    with pytest.raises(InputError, match=r'unknown key "mouse4"; it can be a letter, .{,80}$'):
        keymaps(KeysFile({}, {}, {"play": {"hold": ("mouse4",)}}))


def test_shift_means_both_shift_keys():
    assert keymaps(KeysFile({}, {}, {"play": {"hold": ("Shift",)}}))["play"] == {
        "lshift": "hold",
        "rshift": "hold",
    }


def test_players_get_the_drop_guard():
    assert load_config().settings.handling.drop_guard_ms == 100


def test_pieces_with_no_colour_of_their_own_all_look_different():
    text = resource("config", "rulesets", "wide.toml").read_text()
    text += "".join(f'{name} = {{ shape = ["#"] }}\n' for name in "ABCDEFGHKMNPQR")
    looks = load_config().theme.looks(parse_ruleset(text, "many"))
    assert len(set(looks.values())) == 7 + 14 + 1
    assert looks["T"] == load_config().theme.looks(load_ruleset("modern"))["T"]
