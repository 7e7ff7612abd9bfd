"""Between a fumen's pages and our positions and games."""

from collections.abc import Sequence

from blockwell.errors import InputError
from blockwell.formats.fumen import ROWS, FumenPage, quiz_comment
from blockwell.formats.tetrominoes import LETTERS, WIDTH, tetromino_of
from blockwell.play.timeline import Moment, Timeline
from blockwell.rules.game import Game
from blockwell.rules.position import Position
from blockwell.rules.ruleset import Ruleset

LONGEST_QUEUE = 200


def check_fits_fumen(ruleset: Ruleset) -> None:
    if ruleset.size.is_pit or ruleset.size.width != WIDTH or set(ruleset.shapes) != set(LETTERS):
        raise InputError(
            f"a fumen needs a flat well {WIDTH} wide and the usual pieces, unlike {ruleset.name}"
        )


def position_on(pages: Sequence[FumenPage], number: int, ruleset: Ruleset) -> Position:
    """The queue is the quiz's, or else the pieces of this page and of those after it."""
    check_fits_fumen(ruleset)
    later = pages[number : number + LONGEST_QUEUE]
    hold, queue = pages[number].quiz() or ("", "".join(page.piece.letter for page in later if page.piece))
    return Position(
        tuple(pages[number].layers()), tuple(queue or hold), hold=hold if hold and queue else None
    )


def page_of(game: Game) -> FumenPage:
    """With the hold and the queue as a quiz."""
    check_fits_fumen(game.ruleset)
    position = game.position()
    return FumenPage.of(position.layers, comment=quiz_comment(position.hold or "", "".join(position.queue)))


def pages_of(timeline: Timeline, until: Moment) -> list[FumenPage]:
    """One for each piece that has locked by then, and then one for the stack that is left."""
    check_fits_fumen(timeline.setup.ruleset)
    pages = []
    marks = [mark for mark in timeline.marks if mark.moment <= until]
    for session, mark in zip(timeline.visit(mark.moment for mark in marks), [*marks[1:], None], strict=True):
        lock = mark and mark.lock
        if lock or mark is None:
            fits = lock and lock.piece.y + lock.piece.facing.height <= ROWS
            pages.append(
                FumenPage.of(session.game.well.layers(), tetromino_of(lock.piece) if lock and fits else None)
            )
    return pages
