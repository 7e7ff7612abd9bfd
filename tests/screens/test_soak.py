"""Random keys, clicks, resizes and focus changes on every screen."""

from collections import Counter
from random import Random
from unittest.mock import Mock

import pyperclip
import pytest

from blockwell.app import folders
from blockwell.errors import InputError
from blockwell.formats import messages
from blockwell.i18n import _, pgettext
from blockwell.net.client import Client
from blockwell.screens.online import entrance
from blockwell.screens.replays import clip
from blockwell.store.replays import load_replay
from blockwell.valley.blocks import Block
from tests.helpers import CONFIG, shipped
from tests.net.simulated import Net, Route, share_the_clock
from tests.screens.test_redrawing import check_every_frame
from tests.soak import sized
from tests.soak.test_readers import FUMEN, SAMPLES

SIZES = [(200, 120), (90, 160), (1, 1), (300, 1), (256, 108)]
COMMON = ["enter", "arrow_down", "arrow_up", "space", "arrow_right", "arrow_left", "escape", "pad_face_a"]
STARTS = {
    "title": {"start": True, "taught": False},
    "dig": {"mode": "dig-18"},
    "arcade": {"mode": "practice", "rules": "arcade", "stack": ["XXX....XXX"] * 6},
    "practice": {"mode": "practice"},
    "pit": {"mode": "zen", "rules": "pit-cubes"},
    "pit practice": {"mode": "practice", "rules": "pit"},
    "viewer": {"start": True},
    "editor": {"start": True},
    "drills": {"start": True},
    "bot": {"mode": "versus", "rival": "keen"},
    "eight": {"start": True},
    "journey": {"start": True},
    "online": {"start": True},
    "friend": {"mode": "versus", "rival": "friend"},
    "drawn": {"mode": "zen", "scenery": True},
}
A_SITTING = 450


def do_something(player, chance, keys):
    luck = chance.random()
    if luck < 0.07:
        player.app.move_pointer(tuple(chance.uniform(-0.1, 1.1) * side for side in player.window.stage.size))
        player.app.click(chance.choice(["mouse1", "mouse1", "mouse3", "wheel_up"]), chance.random() < 0.7)
    elif luck < 0.08:
        player.app.lose_focus()
    elif luck < 0.085:
        player.window.resize(*chance.choice(SIZES))
    elif luck < 0.11:
        player.down("lcontrol").tap(chance.choice("zycv")).up("lcontrol")
    else:
        own = list(player.app.keymaps[player.screen])
        key = chance.choice(chance.choice([keys, COMMON, own, own]))
        player.down(key).up(*[key] * (luck < 0.97))
    if chance.random() < 0.5:
        player.frame(chance.choice([0, 0.02, 0.1, 0.1, 0.3]))


def refuse(*_given):
    raise InputError("no server is started in a soak")


def keep_a_room_going(player, net, chance):
    if player.screen == "title":
        player.routes.online()
        player.up(*player.app.keyboard.down).choose(_("Join again")).wait(30)
    if chance.random() < 0.02:
        net.clients = [client for client in net.clients if not client.ending]
        if len(net.clients) > 2:
            net.clients[0].leave()
        net.join(chance.choice(["Ana", "{0}", "\\1"]), waits=False)
    if chance.random() < 0.1:
        for client in net.clients:
            client.say(chance.choice([messages.Ready(), messages.Ready(), messages.Say("hello")]))
        if net.lines and chance.random() < 0.1:
            chance.choice(net.lines).die(silently=chance.random() < 0.5)


def get_out(player):
    """Escape leads out of everything but a game, and Finish out of that."""
    player.app.lose_focus()
    for _try in range(30):
        if type(player.top).__name__ == "TitleScreen" or not player.app.running:
            return True
        if type(player.top).__name__ in ("RoundScreen", "_RoundMenu"):
            player.routes.room()  # A round cannot be escaped from, only given up.
        player.tap(*{"pause": ["q", "y"], "question": ["y"]}.get(player.screen, ["escape"])).wait(45)
    return False


@pytest.mark.parametrize("start", STARTS)
def test_no_exception_no_stuck_screen_and_every_replay_matches(new_player, start, monkeypatch, tmp_path):
    monkeypatch.setattr(folders, "subprocess", Mock())
    monkeypatch.setattr(clip, "ClipJob", Mock(side_effect=InputError("no clips are made in a soak")))
    clipboard, chance, visits = [FUMEN.decode(), "rubbish"], Random(start), Counter()
    monkeypatch.setattr(pyperclip, "copy", clipboard.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: chance.choice(clipboard))
    # No key may open a real socket, so every way into a room leads to a simulated one.
    monkeypatch.setattr(entrance, "OwnServer", type("NoServer", (), {"__init__": refuse}))
    monkeypatch.setattr(entrance, "Search", lambda: Mock(listen=lambda now: []))
    monkeypatch.setattr(entrance, "Client", lambda *given: Client(*given, Route(net, 0.05, 0.05).dial))
    mismatches = []
    for sitting in range(sized(1, 200_000 // len(STARTS) // A_SITTING + 1)):
        monkeypatch.setenv("BLOCKWELL_HOME", str(tmp_path / str(sitting // 4)))
        player = new_player(size=SIZES[0], **STARTS[start])
        net = Net(sitting)
        if start == "drawn":
            player.valleys.earn(Counter({Block.GREY: 900}))
            check_every_frame(player)
        if start == "online":
            player.app.change("online", "address", "server")
            share_the_clock(player, net)
        if "mode" in STARTS[start]:
            # A game in which no piece locks leaves no replay to check.
            player.wait_for_play().tap("space", "w")
        keys = sorted({key for keymap in player.app.keymaps.values() for key in keymap if "+" not in key})
        for _step in range(A_SITTING):
            if not player.app.running:
                player.app.running = True
                player.routes.title()
            if start == "viewer" and chance.random() < 0.04:
                player.routes.watch_file(chance.choice(sorted(SAMPLES.glob("replays-1/*"))))
            if start == "editor" and player.top is player.app.screens[0] and player.screen == "title":
                player.routes.editor()
            if start == "eight" and player.screen == "title":
                player.app.change("game", "rival", chance.choice(["novice", "friend"]))
                player.app.change("match", "more_bots", ("casual",) * chance.choice([0, 1, 6]))
                player.app.change("match", "rules", chance.choice(["modern", "retro", "pit"]))
                player.app.change("video", "figures", chance.random() < 0.5)
                player.up(*player.app.keyboard.down).choose(_("Versus"), pgettext("menu", "Start")).wait(150)
            if start == "journey" and player.screen == "title":
                player.valleys.earn(Counter({Block.GREY: chance.choice([1, 400, 4000])}))
                player.routes.journey()
            if start == "online":
                keep_a_room_going(player, net, chance)
            if start == "drills" and chance.random() < 0.03:
                player.routes.title()
                player.routes.play(shipped(chance.choice(sorted(set(CONFIG.modes) - {"versus"})), sitting))
            do_something(player, chance, keys)
            visits[type(player.top).__name__] += 1
        assert get_out(player)
        mismatches += [load_replay(each.path).mismatch for each in player.profile.replays.listed()]
    print(dict(visits))
    assert len(visits) >= 2
    assert set(mismatches) == {None} or (not mismatches and "mode" not in STARTS[start])
