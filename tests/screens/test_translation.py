"""All that the window shows goes through gettext, and the game works whatever comes back."""

import ast
import re
import string
from collections import Counter
from gettext import NullTranslations
from pathlib import Path

import pytest

import blockwell
from blockwell import i18n
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit.sheet import Sheet
from blockwell.valley.blocks import Block
from blockwell.valley.world import ValleyId
from tests.helpers import shipped
from tests.screens.game.test_flow import QUAD

NOT_TRANSLATED = {"modern", "arcade", "pit", "cubes", "LB", "LS", "LT", "RB", "RS", "RT", "English"}
"""These are the names of ruleset files, what is printed on a pad's buttons, and a language's own name."""
MESSAGE_ARGUMENTS = {"_": [0], "N_": [0], "ngettext": [0, 1], "pgettext": [0, 1]}


class OneLetter(NullTranslations):
    """Turns every letter into the same one, so that English stands out and many messages look alike."""

    def gettext(self, message):
        return re.sub(r"(\{[^}]*\})|[A-Za-z]", lambda match: match[1] or "é", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture
def shown(monkeypatch):
    """Every text that is drawn while the test runs."""
    texts, draw = set(), Sheet.text
    monkeypatch.setattr(
        Sheet, "text", lambda self, text, *a, **k: texts.add(text) or draw(self, text, *a, **k)
    )
    i18n.use_catalogue(OneLetter())
    yield texts
    i18n.use_catalogue(NullTranslations())


def english_in(texts):
    assert len(texts) > 10
    return {word for text in texts for word in re.findall("[A-Za-z]{2,}", text)} - NOT_TRANSLATED


def open_from_the_title(player, row):
    """Two rows may look alike in the made-up language, so the row is found in English."""
    player.routes.title()
    i18n.use_catalogue(NullTranslations())
    place = [each.says for each in player.top.page().rows].index(row)
    i18n.use_catalogue(OneLetter())
    return player.tap(*["arrow_down"] * place, "enter").frame()


def look_through(player, depth=3):
    """Show each row's help and its next value, and open every menu that a row leads to."""
    menu = player.top
    for number, row in enumerate(menu.rows):
        menu.chosen = number
        menu.refresh()
        if row.value == "English":  # Stepping this row would put a real language in the made-up one's place.
            continue
        if row.step:
            player.tap("arrow_right").frame().tap("arrow_left")
        elif depth and row.run and row.run != menu.back:
            player.tap("enter").frame()
            if player.top is not menu:
                look_through(player, depth - 1)
                player.tap("escape")
        player.frame()


@pytest.mark.parametrize(
    "row", ["Play", "The pit", "Versus", "Replays", "Records", "Settings", "How to play", "Credits"]
)
def test_the_menus_under_the_title(shown, new_player, row):
    player = open_from_the_title(new_player(start=True, size=(900, 300)), row)
    assert isinstance(player.top, Menu) and len(player.app.screens) == 2
    look_through(player, depth=1 if row == "Settings" else 0)
    for _page in range(7 if row == "How to play" else 0):
        player.tap("arrow_right").frame()
    assert not english_in(shown)


@pytest.mark.parametrize(
    "choices",
    [
        {"mode": "sprint", "lines": 6},
        {"mode": "marathon", "taught": False},
        {"mode": "practice"},
        {"mode": "versus", "rival": "keen"},
        {"mode": "versus", "rival": "friend"},
        {"rules": "pit", "stack": [], "piece": "I3", "taught": False},
    ],
    ids=str,
)
def test_a_game_its_pause_its_result_its_replay_and_its_record(shown, new_player, choices):
    player = new_player(size=(900, 300), **{"stack": ["#########."] * 4, "piece": "I", **choices})
    player.wait_for_play().frame().tap(*QUAD).wait(5).tap("escape").frame().tap("q").frame().tap("y").frame()
    assert player.screen == "result"
    player.wait(60).tap("d").frame().tap("escape").frame()
    player.go_to(i18n._("Watch it"))
    if player.game.pieces:  # With no piece placed, there is nothing to review.
        player.tap("v").frame()
        while not player.top.review.is_done:
            player.frame()
        player.frame().tap("escape").frame()
    player.tap("enter").wait(2)
    assert player.screen == "replay"
    player.tap("tab").frame()
    for row in ("Replays", "Records"):
        open_from_the_title(player, row).tap("enter").frame()
    assert not english_in(shown)


def test_the_tools_of_practice_the_lesson_and_the_valley(shown, new_player):
    player = new_player(mode="practice", size=(900, 300)).wait_for_play()
    for keys in (
        ["backspace"],
        [*["arrow_left"] * 4, "space"],
        "b",
        ["escape"],
        "n",
        ["escape"],
        ["space"] * 20,
    ):
        player.tap(*keys).frame()
    player.routes.lesson(player.match.setup)
    player.app.change("video", "quality", "medium")
    player.frame().routes.valley(ValleyId(7))
    for key in ("5", "space", *"lfhxpct", *"]]]]", "f1", "escape", "v", "v", "g", "o", "o", "g"):
        player.frame().tap(key)
    for *_place, action in list(player.frame().top.slot.buttons):
        player.top.overlay.draw(False, action, None)
    player.frame().tap("tab").frame().tap(*["arrow_down"] * 3, "enter").frame()
    shown -= {".valley", ".vox", ".glb"}
    assert not english_in(shown)


def test_the_picker_a_drill_and_the_editor(shown, new_player):
    player = new_player(start=True, size=(1280, 300)).tap("arrow_down", "enter")
    for _group in player.top.picker.groups:
        player.tap("arrow_down").frame().tap("arrow_left").frame().tap("tab").frame().tap("escape")
    player.routes.play(shipped("dt-cannon"))
    player.frame().tap("h").wait(30).tap("p").frame().tap(
        "p", *["arrow_left"] * 4, "x", "space", "space"
    ).wait(60)
    player.routes.editor()
    look_through(player.wait(3), depth=0)
    assert not english_in(shown)


def test_the_journey_a_challenge_and_an_unveiling(shown, new_player):
    player = new_player(start=True, size=(1280, 300))
    player.valleys.earn(Counter({Block.GREY: 295}))
    player.tap("enter").wait(40)
    for key in ("h", "arrow_up", "arrow_right", "arrow_left", "enter", "h", "space"):
        player.tap(key).frame()
    player.wait(120).tap("enter").frame().tap("enter").wait(60)
    assert player.screen == "result" and not english_in(shown)


def test_no_message_is_glued_together_and_every_place_in_one_has_a_name():
    messages, faults = [], []
    for path in Path(blockwell.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MESSAGE_ARGUMENTS:
                for argument in (node.args[place] for place in MESSAGE_ARGUMENTS[node.func.id]):
                    if isinstance(argument, ast.JoinedStr | ast.BinOp):
                        faults.append(f"{path.name}:{node.lineno}")
                    elif isinstance(argument, ast.Constant):
                        messages.append(argument.value)
    for message in messages:
        places = [place for _, place, _, _ in string.Formatter().parse(message) if place is not None]
        if message != message.strip() or not all(place.isidentifier() for place in places):
            faults.append(message)
    assert len(messages) > 500 and not faults
