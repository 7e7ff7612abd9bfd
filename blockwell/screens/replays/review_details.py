"""Puts a review and its mistakes into words and diagrams."""

from collections import Counter
from collections.abc import Sequence

from blockwell.analysis.review.aims import Aim
from blockwell.analysis.review.findings import Kind, Mistake
from blockwell.analysis.review.reasons import covered_by
from blockwell.analysis.review.review import Review
from blockwell.i18n import N_, _
from blockwell.play.finesse import Finesse
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Piece
from blockwell.rules.well import Well, indices_in
from blockwell.scene.base.assets import Assets
from blockwell.screens.common.finesse_words import keys_in_words
from blockwell.ui.game.count_words import clock_face
from blockwell.ui.review.board import Detail, Overview
from blockwell.ui.review.diagram import Added, Diagram

FEWEST_ROWS, ROWS_UNDER = 8, 6
_NAMES = {
    Kind.MISSED_SPIN: (N_("Missed spin"), N_("Missed spins")),
    Kind.MISSED_ALL_CLEAR: (N_("Missed all clear"), N_("Missed all clears")),
    Kind.HOLE: (N_("Needless hole"), N_("Needless holes")),
    Kind.WEAK_MOVE: (N_("Weak move"), N_("Weak moves")),
    Kind.LOST_THE_WIN: (N_("Losing move"), N_("Losing moves")),
    Kind.FINESSE: (N_("Finesse fault"), N_("Finesse faults")),
}
_AIMS = {
    Aim.ATTACK: N_("Moves are judged by the rows that they send, and by how safe they are."),
    Aim.SCORE: N_("Moves are judged by the points that they lead to, so big clears count most."),
    Aim.ROWS: N_("Moves are judged by how clean and low they keep the stack."),
    Aim.DIG: N_("Moves are judged by how soon they dig down to the holes."),
    Aim.SOLVE: N_("A move is right if the game can still be won after it."),
}
_VERDICTS = (
    (90, N_("Excellent play")),
    (80, N_("Strong play")),
    (68, N_("Good play")),
    (55, N_("A fair game")),
    (0, N_("Room to grow")),
)


def overview_of(review: Review, title: str) -> Overview:
    ruleset, accuracy = review.timeline.setup.ruleset, review.accuracy
    counts = Counter(mistake.reason.kind for mistake in review.mistakes)
    verdict = (
        "" if accuracy is None else next(words for least, words in _VERDICTS if round(accuracy) >= least)
    )
    return Overview(
        title=title,
        accuracy=accuracy,
        verdict=_(verdict) if verdict else "",
        aim=_(_AIMS[review.aim]),
        counts=[(kind, _(_NAMES[kind][1]), counts[kind]) for kind in _kinds_for(review.aim, ruleset)],
        points=review.points,
        rows=ruleset.size.height,
        mistakes=sorted(review.mistakes, key=lambda mistake: -mistake.cost),
        names={kind: _(one) for kind, (one, _many) in _NAMES.items()},
    )


def detail_of(mistake: Mistake, ruleset: Ruleset, assets: Assets, is_yours: bool) -> Detail:
    move, reason = mistake.move, mistake.reason
    view, size, looks = move.view, ruleset.size, assets.looks(ruleset)
    well = Well(size, [view.letters.decode()])
    by_letter = {name[0]: look.colour for name, look in looks.items()}
    blocks = {
        size.cell(index): by_letter.get(chr(well.letters[index]), assets.colours.grey_block)
        for index in indices_in(well.bits)
    }

    def diagram(pieces: Sequence[Piece]) -> Diagram:
        after = well.copy()
        # For each layer of the stack as it is by now, this holds the layer that it was before any clear.
        layers = list(range(well.height() + sum(piece.y + piece.facing.height for piece in pieces)))
        added, cleared = [], []
        for piece in pieces:
            added.append(
                Added([(x, layers[y], z) for x, y, z in piece.cells()], looks[piece.shape.name].colour)
            )
            after.add(piece)
            full = after.full_layers()
            after.remove(full)
            cleared += [layers.pop(y) for y in reversed(full)]
        return Diagram(size, range(0), blocks, added, cleared)

    def small(name: str) -> Added:
        return Added(ruleset.shapes[name].facings[0].cells, looks[name].colour)

    played, better = diagram([move.lock.piece]), diagram(reason.better)
    if reason.kind is Kind.HOLE:
        played = played._replace(
            holes=[size.cell(at) for at in indices_in(covered_by(move.lock.piece, well))]
        )
    shown = _layers_to_show([played, better], well)
    why = reason.why
    if reason.kind is Kind.FINESSE and (keys := Finesse(ruleset).shortest(move.lock.piece)) is not None:
        why += " " + _("The shortest is: {keys}.").format(keys=keys_in_words(keys))
    assert view.piece is not None
    better_says = _("Better line") if len(reason.better) > 1 else _("Better move")
    if reason.better[0].shape.name != view.piece.shape.name:
        better_says = _("Better: hold first")
    return Detail(
        when=_("Move {number:,}, at {time}").format(number=move.number, time=clock_face(view.ticks)),
        why=why,
        played_says=_("Your move") if is_yours else _("The move played"),
        played=played._replace(layers=shown),
        better_says=better_says,
        better=None if reason.kind is Kind.FINESSE else better._replace(layers=shown),
        hold=small(view.hold) if view.hold and not size.is_pit else None,
        coming=[] if size.is_pit else [small(name) for name in (view.piece.shape.name, *view.previews)],
    )


def _kinds_for(aim: Aim, ruleset: Ruleset) -> list[Kind]:
    """Return the kinds of mistake that a game with this aim can have."""
    kinds = [Kind.LOST_THE_WIN] if aim is Aim.SOLVE else [Kind.HOLE, Kind.WEAK_MOVE]
    if aim.wants_big_clears:
        if any(shape.facings[0].spin_corners for shape in ruleset.shapes.values()):
            kinds.append(Kind.MISSED_SPIN)
        kinds.append(Kind.MISSED_ALL_CLEAR)
    return kinds if ruleset.size.is_pit else [*kinds, Kind.FINESSE]


def _layers_to_show(diagrams: Sequence[Diagram], well: Well) -> range:
    """Return the layers in which the pieces lie. Of a flat well, the top of the stack is shown too."""
    touched = [y for diagram in diagrams for piece in diagram.added for _x, y, _z in piece.cells]
    if well.size.is_pit:
        holes = [y for diagram in diagrams for _x, y, _z in diagram.holes]
        return range(min(*touched, *holes), max(touched) + 1)
    lowest = max(min(touched) - ROWS_UNDER, 0)
    return range(lowest, max(max(touched) + 2, well.height() + 1, lowest + FEWEST_ROWS))
