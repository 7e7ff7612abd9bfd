"""Puts a review and its mistakes into words and diagrams."""

from collections import Counter
from collections.abc import Sequence

from blockwell.analysis.review.aims import Aim
from blockwell.analysis.review.findings import Kind, Mistake, Move
from blockwell.analysis.review.review import Review
from blockwell.analysis.review.stacks import can_be_dropped, covered_by
from blockwell.i18n import N_, _, ngettext
from blockwell.play.finesse import Finesse
from blockwell.play.stats import Count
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
    # One move may have several faults, and the result counts each of them.
    counts[Kind.FINESSE] = review.timeline.session.stats[Count.FAULTS]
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
    assert view.piece is not None
    well = Well(size, [view.letters.decode()])
    played, better = (
        _diagram(move, pieces, ruleset, assets) for pieces in ([move.lock.piece], reason.better)
    )
    if reason.kind is Kind.HOLE:
        played = played._replace(
            holes=[size.cell(at) for at in indices_in(covered_by(move.lock.piece, well))]
        )
    played_notes = _notes(move, [move.lock.piece], well, played)
    if view.rows_waiting:
        words = ngettext("{count} row of garbage waits.", "{count} rows of garbage wait.", view.rows_waiting)
        played_notes.append(words.format(count=view.rows_waiting))
    better_notes = _notes(move, reason.better, well, better)
    # Both get the same layers and the same room for notes, so that they are drawn at one scale.
    shown, lines = _layers_to_show([played, better], well), max(len(played_notes), len(better_notes))
    why = reason.why
    if reason.kind is Kind.FINESSE and (keys := Finesse(ruleset).shortest(move.lock.piece)) is not None:
        why += " " + _("The shortest is: {keys}.").format(keys=keys_in_words(keys))
    played_says = _("Your move {number:,}") if is_yours else _("Move {number:,}, as played")

    def small(name: str) -> Added:
        return Added(ruleset.shapes[name].facings[0].cells, looks[name].colour)

    def finished(diagram: Diagram, notes: list[str]) -> Diagram:
        return diagram._replace(layers=shown, notes=notes + [""] * (lines - len(notes)))

    return Detail(
        when=_("at {time}").format(time=clock_face(view.ticks)),
        why=why,
        played_says=played_says.format(number=move.number),
        played=finished(played, played_notes),
        better_says=_("Better moves") if len(reason.better) > 1 else _("Better move"),
        better=None if reason.kind is Kind.FINESSE else finished(better, better_notes),
        hold=small(view.hold) if view.hold and not size.is_pit else None,
        coming=[] if size.is_pit else [small(name) for name in (view.piece.shape.name, *view.previews)],
    )


def _diagram(move: Move, pieces: Sequence[Piece], ruleset: Ruleset, assets: Assets) -> Diagram:
    size, looks = ruleset.size, assets.looks(ruleset)
    well = Well(size, [move.view.letters.decode()])
    by_letter = {name[0]: look.colour for name, look in looks.items()}
    blocks = {}
    for index in indices_in(well.bits):
        x, y, z = size.cell(index)
        blocks[x, y, z] = assets.layer_look(y).colour if size.is_pit else by_letter[chr(well.letters[index])]
    # For each layer of the stack as it is by now, this holds the layer that it was before any clear.
    layers = list(range(well.height() + sum(piece.y + piece.facing.height for piece in pieces)))
    added, cleared = [], []
    for piece in pieces:
        colour = assets.colours.accent if size.is_pit else looks[piece.shape.name].colour
        added.append(Added([(x, layers[y], z) for x, y, z in piece.cells()], colour))
        well.add(piece)
        full = well.full_layers()
        well.remove(full)
        cleared += [layers.pop(y) for y in reversed(full)]
    return Diagram(size, range(0), blocks, added, cleared, waiting=move.view.rows_waiting)


def _notes(move: Move, pieces: Sequence[Piece], well: Well, diagram: Diagram) -> list[str]:
    """Say what a picture cannot: which pieces come by a hold, which are tucked in, and why one looks cut."""
    view = move.view
    assert view.piece is not None
    queue, held = [view.piece.shape.name, *view.previews], view.hold
    holds, tucks = [], []
    for number, piece in enumerate(pieces, 1):
        # A puzzle's line may go on past the previews, and nothing is said of those pieces' holds.
        if queue and (in_play := queue.pop(0)) != piece.shape.name:
            holds.append(number)
            queue, held = queue if held else queue[1:], in_play
        if not can_be_dropped(piece, well):
            tucks.append(number)
        well = well.after([piece])
    notes = []
    if holds and len(pieces) == 1:
        notes.append(_("Use hold to get this piece."))
    elif holds:
        words = ngettext("Hold to get piece {numbers}.", "Hold to get pieces {numbers}.", len(holds))
        notes.append(words.format(numbers=", ".join(map(str, holds))))
    if tucks and len(pieces) == 1:
        notes.append(_("It slides or turns in."))
    elif tucks:
        words = ngettext(
            "Slide or turn in piece {numbers}.", "Slide or turn in pieces {numbers}.", len(tucks)
        )
        notes.append(words.format(numbers=", ".join(map(str, tucks))))
    rows_of = [{y for _x, y, _z in each.cells} for each in diagram.added]
    if any(max(rows) - min(rows) >= len(rows) for rows in rows_of):
        notes.append(_("A piece can span rows that have cleared."))
    return notes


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
