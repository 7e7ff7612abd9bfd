"""The `spawn`, `kicks` and `pieces` tables of a ruleset file."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from blockwell.errors import InputError
from blockwell.formats.colour import Colour
from blockwell.formats.typed import choose, fold, show
from blockwell.i18n import _, ngettext
from blockwell.rules.polycubes import from_corner, reach_of, solid_facings
from blockwell.rules.shapes import Mark, Offset, Shape, Size, corner_of, flat_facings, point_of
from blockwell.rules.well import GREY

MAX_BOX = 8
MAX_BLOCKS = 16
MAX_PIECES = 64

Distance = Annotated[int, Meta(ge=-MAX_BOX, le=MAX_BOX)]
Kicks = Annotated[
    tuple[Annotated[tuple[Distance, ...], Meta(min_length=2, max_length=3)], ...], Meta(max_length=32)
]
_TURNS = {f"{start}-{end}": (start, end) for start in range(4) for end in range(4) if start != end}


class SpawnTable(Struct, frozen=True):
    centre: Literal["box", "blocks"] = "box"
    place: Literal["above", "inside"] = "above"
    step_down: bool = False


class PieceTable(Struct, frozen=True):
    shape: Annotated[tuple[Annotated[str, Meta(max_length=100)], ...], Meta(min_length=1, max_length=MAX_BOX)]
    kicks: str | None = None
    spins: bool = False
    colour: Colour | None = None
    mark: Mark | None = None


def parse_shapes(
    pieces: Mapping[str, PieceTable], kicks: Mapping[str, Mapping[str, Kicks]], spawn: SpawnTable, size: Size
) -> dict[str, Shape]:
    if not 1 <= len(pieces) <= MAX_PIECES:
        raise InputError(
            "pieces", _("needs at least one piece, and at most {limit}").format(limit=MAX_PIECES)
        )
    tables = {name: _kick_table(table, size, f"kicks.{name}") for name, table in kicks.items()}
    shapes = {}
    for name, piece in pieces.items():
        place = f"pieces.{name[:40]}"
        _check_name(name, size, place)
        if piece.kicks is None:
            table = next((table for key, table in tables.items() if fold(key) == "default"), {})
        else:
            table = tables[choose(piece.kicks, tables, "kick table", f"{place}.kicks")]
        make_shape = _solid_shape if size.is_pit else _flat_shape
        if shape := make_shape(name, piece, table, spawn, size, place):
            shapes[name] = shape
    if not shapes:
        raise InputError("pieces", _("are all too long for a pit of {size}").format(size=size))
    return shapes


def _kick_table(table: Mapping[str, Kicks], size: Size, place: str) -> Mapping[str, Kicks]:
    turns = ["any"] if size.is_pit else [*_TURNS, "any"]
    axes = 3 if size.is_pit else 2
    for key, kicks in table.items():
        if any(len(kick) != axes for kick in kicks):
            if size.is_pit:
                raise InputError(f"{place}.{key[:40]}", _("each kick must be [right, up, away] in a pit"))
            raise InputError(f"{place}.{key[:40]}", _("each kick must be [columns right, rows up]"))
    return {choose(key, turns, "turn", place): kicks for key, kicks in table.items()}


def _check_name(name: str, size: Size, place: str) -> None:
    if size.is_pit:
        if not re.fullmatch("[A-Za-z0-9]{1,12}", name):
            raise InputError(place, _("a piece's name must be up to 12 letters and digits"))
    elif not re.fullmatch("[A-Za-z0-9]", name):
        raise InputError(place, _("a piece's name must be one letter or digit"))
    if name[0] == GREY:
        raise InputError(
            place, _("{letter} stands for a grey block; give the piece another letter").format(letter=GREY)
        )


def _solid_shape(
    name: str, piece: PieceTable, table: Mapping[str, Kicks], spawn: SpawnTable, size: Size, place: str
) -> Shape | None:
    """Return the shape of a pit's piece, or None if it is longer than the pit's narrower side."""
    for key in ("spins", "colour", "mark"):
        if getattr(piece, key):
            raise InputError(f"{place}.{key}", _("has no use in a pit"))
    layers = [layer.strip().split("/") for layer in reversed(piece.shape)]
    if len(set(map(len, layers))) > 1:
        raise InputError(f"{place}.shape", _("is ragged: its layers have different numbers of rows"))
    rows = [row for layer in layers for row in layer]
    cells = [(x, *divmod(row, len(layers[0]))) for x, row in _drawn_cells(rows, ".#", f"{place}.shape")]
    if max(reach_of(from_corner(cells))) >= min(size.width, size.depth):
        return None
    facings = solid_facings(cells, [(x, y, z) for x, y, z in table.get("any", ())], size)
    y = size.height if spawn.place == "above" else max(size.height - facings[0].height, 0)
    return Shape(name, facings, (facings[0].max_x // 2, y, facings[0].max_z // 2), None, None)


def _flat_shape(
    name: str, piece: PieceTable, table: Mapping[str, Kicks], spawn: SpawnTable, size: Size, place: str
) -> Shape:
    blocks, box = _read_picture(piece.shape, f"{place}.shape")
    if piece.spins and point_of(blocks, box) is None:
        raise InputError(f"{place}.spins", _("needs a T: blocks on exactly three sides of the middle cell"))
    kicks = {turn: [(x, y) for x, y in table.get(key, table.get("any", ()))] for key, turn in _TURNS.items()}
    x, y = _spawn_corner(blocks, box, spawn, size, f"{place}.shape")
    return Shape(
        name, flat_facings(blocks, box, kicks, piece.spins, size), (x, y, 0), piece.colour, piece.mark
    )


def _drawn_cells(rows: Sequence[str], marks: str, place: str) -> dict[Offset, str]:
    """Return the mark of each block in a picture, keyed by its column and its row counted from the first."""
    rows = [row.strip() for row in rows]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            cause = ngettext(
                "is ragged: row {row} has {count} cell and row 1 has {first}",
                "is ragged: row {row} has {count} cells and row 1 has {first}",
                len(row),
            )
            raise InputError(place, cause.format(row=number, count=len(row), first=len(rows[0])))
        if len(row) > MAX_BOX:
            cause = ngettext(
                "must be at most {limit} cell wide", "must be at most {limit} cells wide", MAX_BOX
            )
            raise InputError(place, cause.format(limit=MAX_BOX))
        if stray := re.search(f"[^{marks}]", row):
            if "@" in marks:
                cause = _("row {row} has {character}; draw with # (block), . (gap) and @ (pivot)")
            else:
                cause = _("row {row} has {character}; draw with # (block), . (gap) and / (next row)")
            raise InputError(place, cause.format(row=number, character=show(stray[0])))
    cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "."}
    if not 1 <= len(cells) <= MAX_BLOCKS:
        cause = ngettext(
            "must have 1 to {limit} block, not {count}",
            "must have 1 to {limit} blocks, not {count}",
            MAX_BLOCKS,
        )
        raise InputError(place, cause.format(limit=MAX_BLOCKS, count=len(cells)))
    return cells


def _read_picture(rows: Sequence[str], place: str) -> tuple[list[Offset], int]:
    """Return a flat piece's blocks and the side of the box that they turn with.

    The blocks are counted from the bottom left of that box.
    """
    rows = [row.strip() for row in rows]
    cells = {(x, len(rows) - 1 - y): cell for (x, y), cell in _drawn_cells(rows, ".#@", place).items()}
    pivots = [at for at, cell in cells.items() if cell == "@"]
    if len(pivots) > 1:
        raise InputError(place, _("has more than one pivot (@)"))
    if pivots:
        return [(x - pivots[0][0], y - pivots[0][1]) for x, y in cells], 1
    if len(rows) != len(rows[0]):
        cause = _("is {width} wide and {height} high; pad it to a square with . or mark a pivot with @")
        raise InputError(place, cause.format(width=len(rows[0]), height=len(rows)))
    return list(cells), len(rows)


def _spawn_corner(blocks: Sequence[Offset], box: int, spawn: SpawnTable, size: Size, place: str) -> Offset:
    left, bottom = corner_of(blocks)
    width = max(x for x, _y in blocks) - left + 1
    if width > size.width:
        cause = ngettext(
            "is {count} block wide, wider than the well (well.width is {width})",
            "is {count} blocks wide, wider than the well (well.width is {width})",
            width,
        )
        raise InputError(place, cause.format(count=width, width=size.width))
    x = (size.width - box) // 2 + left if spawn.centre == "box" else (size.width - width) // 2
    y = size.height if spawn.place == "above" else size.height - box + bottom
    if y < 0:
        raise InputError(
            place, _("is taller than the well (well.height is {height})").format(height=size.height)
        )
    return min(max(x, 0), size.width - width), y
