"""Ctrl and Shift can be bound to moves, and still begin the shortcuts of practice."""

import pytest

from tests.screens.game.test_picture import SMALL


@pytest.fixture
def student(new_player):
    player = new_player(mode="practice", piece="T", queue="TT", size=SMALL)
    player.app.change("keys", "rotate_ccw", ("lcontrol",))
    player.app.change("keys", "hold", ("lshift",))
    return player.wait_for_play()


def chord(player, *keys):
    return player.down(*keys).up(*reversed(keys)).frame()


@pytest.mark.parametrize(
    "redo", [("lcontrol", "y"), ("lcontrol", "lshift", "z"), ("lshift", "lcontrol", "z")]
)
def test_a_drop_is_undone_and_redone(student, redo):
    dropped = student.tap("space").seen
    assert chord(student, "lcontrol", "z").game.pieces == 0
    assert chord(student, *redo).seen == dropped


def test_alone_they_still_move_the_piece(student):
    assert student.down("lcontrol").seen["facing"] == 3
    assert student.up("lcontrol").tap("backspace", "lcontrol").seen["facing"] == 3
    assert student.tap("backspace").down("lshift", "arrow_left").seen["hold"] == "T"
