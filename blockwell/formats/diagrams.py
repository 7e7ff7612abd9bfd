"""Between a fumen's pages and our positions and games."""

import re
from collections.abc import Sequence
from itertools import islice

from blockwell.errors import InputError
from blockwell.formats.fumen import ROWS, FumenPage
from blockwell.formats.quiz import Quiz, quiz_in
from blockwell.formats.tetrominoes import LETTERS, WIDTH, tetromino_of
from blockwell.i18n import _
from blockwell.play.timeline import Moment, Timeline
from blockwell.rules.game import Game
from blockwell.rules.position import Position
from blockwell.rules.rearranging import position_of
from blockwell.rules.ruleset import Ruleset

LONGEST_QUEUE = 200


def check_fits_fumen(ruleset: Ruleset) -> None:
    if ruleset.size.is_pit or ruleset.size.width != WIDTH or set(ruleset.shapes) != set(LETTERS):
        cause = _("a fumen needs a flat well {width} wide and the usual pieces, unlike {rules}")
        raise InputError(cause.format(width=WIDTH, rules=ruleset.name))


def position_on(pages: Sequence[FumenPage], number: int, ruleset: Ruleset) -> Position:
    """Return a page's position.

    Its queue is the quiz's, or else the pieces that lock on this page and on those after it.
    """
    check_fits_fumen(ruleset)
    page = pages[number]
    if quiz := quiz_in(page.comment):
        hold, queue = quiz.hold, quiz.queue
    else:
        letters = (piece.letter for later in pages[number:] if (piece := later.locking_piece))
        hold, queue = "", "".join(islice(letters, LONGEST_QUEUE))
    return Position(
        tuple(page.layers()), tuple(queue or hold), hold=hold if hold and queue else None, new_bag=True
    )


def same_stack(one: Sequence[str], other: Sequence[str]) -> bool:
    """Return whether two stacks fill the same cells. Guides often turn the earlier pieces grey."""
    first, second = (re.sub("[^.]", "X", "".join(layers)).rstrip(".") for layers in (one, other))
    return first == second


def page_of(game: Game) -> FumenPage:
    """Return the game's stack as a page, with its hold and queue as a quiz."""
    check_fits_fumen(game.ruleset)
    position = position_of(game)
    quiz = Quiz(position.hold or "", "".join(position.queue))
    return FumenPage.of(position.layers, comment=quiz.comment())


def pages_of(timeline: Timeline, until: Moment) -> list[FumenPage]:
    """Return a page for each piece that has locked by then, and then one for the stack that is left."""
    check_fits_fumen(timeline.setup.ruleset)
    pages = []
    starts = [start for start in timeline.starts if start.moment <= until]
    sessions = timeline.visit(start.moment for start in starts)
    for session, following in zip(sessions, [*starts[1:], None], strict=True):
        layers = session.game.well.layers()
        if following is None:
            pages.append(FumenPage.of(layers))
        elif following.lock:
            piece = following.lock.piece
            fits = piece.y + piece.facing.height <= ROWS
            pages.append(FumenPage.of(layers, tetromino_of(piece) if fits else None))
    return pages
