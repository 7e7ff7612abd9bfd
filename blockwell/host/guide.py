"""Follows a fumen of many pages as a guide, a page for each piece that the player puts down."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from blockwell.formats.diagrams import same_stack
from blockwell.formats.fumen import FumenPage
from blockwell.formats.tetrominoes import Tetromino
from blockwell.rules.actions import Action
from blockwell.rules.game import Game
from blockwell.rules.rearranging import position_of
from blockwell.rules.shapes import Piece


class Progress(Enum):
    FOLLOWING = auto()
    STRAYED = auto()
    """A piece was put somewhere else than on its outline."""
    MUST_TURN = auto()
    """The next page has a stack or a piece that the game lacks, so it must be opened."""
    FINISHED = auto()


class GuidePlace(NamedTuple):
    page: int = 0
    outline: Tetromino | None = None
    progress: Progress = Progress.FOLLOWING


def follow(pages: Sequence[FumenPage], opened: int, locked: Sequence[Piece], game: Game) -> GuidePlace:
    """Return where the player is in the pages, if these pieces have locked since page `opened` was opened."""
    if not pages:
        return GuidePlace()
    goal = _next_to_lock(pages, opened)
    if not locked:
        return GuidePlace(opened, pages[opened if goal is None else goal].piece)
    # A single page is a position to play from, and so is one from which no piece leads on.
    if goal is None or len(pages) == 1:
        return GuidePlace(opened)
    for count, piece in enumerate(locked, 1):
        if not _lies_on(piece, pages[goal].piece):
            return GuidePlace(goal, progress=Progress.STRAYED)
        done = goal
        if done + 1 == len(pages):
            return GuidePlace(done, progress=Progress.FINISHED)
        goal = _next_to_lock(pages, done + 1)
        if count == len(locked) and not _can_go_on(pages[done + 1 if goal is None else goal], game):
            return GuidePlace(done, progress=Progress.MUST_TURN)
        if goal is None:
            is_last = done + 2 == len(pages)
            return GuidePlace(done + 1, progress=Progress.FINISHED if is_last else Progress.FOLLOWING)
    return GuidePlace(goal, pages[goal].piece)


def _next_to_lock(pages: Sequence[FumenPage], start: int) -> int | None:
    """Return the number of the first page from `start` on whose piece locks, unless the stack changes first.

    The pages between only say something, or show a piece on its way.
    """
    first = pages[start]
    for number in range(start, len(pages)):
        page = pages[number]
        if page.field != first.field and not same_stack(page.layers(), first.layers()):
            return None
        if page.locking_piece:
            return number
    return None


def _lies_on(piece: Piece, outline: Tetromino | None) -> bool:
    return outline is not None and sorted((x, y) for x, y, _z in piece.cells()) == outline.cells()


def _can_go_on(page: FumenPage, game: Game) -> bool:
    """Return whether the game has the page's stack, and has its piece in play or one hold away."""
    position = position_of(game)
    within_reach = list(position.queue[:1])
    if Action.HOLD in game.ruleset.actions:
        within_reach += [position.hold] if position.hold else position.queue[1:2]
    piece = page.locking_piece
    return same_stack(page.layers(), position.layers) and (piece is None or piece.letter in within_reach)
