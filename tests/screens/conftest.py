from functools import cache

import pytest

from blockwell.app.window import Window
from blockwell.errors import InputError
from blockwell.scene.base import assets
from tests.screens.player import Player


@pytest.fixture(scope="package")
def window(cannot_run):
    try:
        window = Window()
    except InputError as error:
        cannot_run(f"the screen tests need OpenGL off screen: {error}")
    with pytest.MonkeyPatch.context() as patch:  # most of the cost of a new app is loading its models
        patch.setattr(assets, "_load_model", cache(assets._load_model))
        yield window
    window.close()


@pytest.fixture
def new_player(window):
    players = []

    def sit_down(**choices):
        """There is one window, so the player before gets up."""
        while players:
            players.pop().leave()
        players.append(Player(window, **choices))
        return players[-1]

    yield sit_down
    while players:
        players.pop().leave()


@pytest.fixture
def player(new_player):
    """In a game of modern, just past the countdown."""
    return new_player().wait_for_play()
