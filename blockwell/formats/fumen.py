"""Fumen, the community's code for positions. docs/practice.md says what is read and written."""

import re
import string
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from blockwell.errors import InputError, inside
from blockwell.formats.fumen_text import Code, codes_in
from blockwell.formats.quiz import comment_after
from blockwell.formats.tetrominoes import WIDTH, Tetromino
from blockwell.formats.typed import show
from blockwell.i18n import _, ngettext

MAX_CHARACTERS = 1_000_000
MAX_PAGES = 20_000
MAX_COMMENT = 4095
ROWS = 23
_CELLS = (ROWS + 1) * WIDTH
_CELLS_WRITTEN = {"115": _CELLS, "110": _CELLS - 2 * WIDTH}
"""Version 110 differs only in that it lacks the top two rows."""
_MOST_CODES_TRIED = 4
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_LETTERS = ".ILOZTJSX"
_QUARTERS = (2, 1, 0, 3)
"""Turns fumen's number for a rotation into clockwise quarters, and also turns quarters into that number."""
_RISE, _MIRROR, _COLOURS, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16
_OFF_CENTRE = {
    **{("O", 0): (0, -1), ("O", 2): (1, 0), ("O", 3): (1, -1), ("I", 2): (1, 0), ("I", 3): (0, -1)},
    **{("S", 0): (0, -1), ("S", 1): (-1, 0), ("Z", 0): (0, -1), ("Z", 3): (1, 0)},
}
_EMPTY_ROW = "." * WIDTH


class FumenPage(NamedTuple):
    field: str = "." * _CELLS
    """The cells' letters from the top left, before the piece locks. The last row lies below the floor."""
    piece: Tetromino | None = None
    comment: str = ""
    locks: bool = True
    """A page that does not lock only shows its piece, as one frame of a move."""

    @classmethod
    def of(cls, layers: Sequence[str], piece: Tetromino | None = None, comment: str = "") -> "FumenPage":
        """Make a page from a well's layers, which go from the floor up."""
        rows = re.sub(f"[^{_LETTERS}]", "X", "".join(reversed(layers[:ROWS])))
        return cls((rows + _EMPTY_ROW).rjust(_CELLS, "."), piece, comment)

    def layers(self) -> list[str]:
        rows = _rows(self.field)[:-1]
        while rows and rows[0] == _EMPTY_ROW:
            del rows[0]
        return rows[::-1]

    @property
    def locking_piece(self) -> Tetromino | None:
        return self.piece if self.locks else None


def read_fumen(text: str) -> list[FumenPage]:
    """Return the pages of the first whole fumen code in a text, which may be a web address or a sentence."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            ngettext(
                "is longer than the limit of {limit:,} character",
                "is longer than the limit of {limit:,} characters",
                MAX_CHARACTERS,
            ).format(limit=MAX_CHARACTERS)
        )
    errors = []
    # A link's label is often the start of its code, and the whole code comes after it.
    for code in islice(codes_in(text), _MOST_CODES_TRIED):
        try:
            pages = list(islice(_pages_in(code), MAX_PAGES + 1))
        except InputError as error:
            errors.append(error)
            continue
        if len(pages) > MAX_PAGES:
            raise InputError(
                ngettext(
                    "has more than the limit of {limit:,} page",
                    "has more than the limit of {limit:,} pages",
                    MAX_PAGES,
                ).format(limit=MAX_PAGES)
            )
        return pages
    raise errors[0]


def write_fumen(pages: Sequence[FumenPage]) -> str:
    """Return the code for these pages, in version 115."""
    if len(pages) > MAX_PAGES:
        raise InputError(
            ngettext(
                "a fumen holds at most {limit:,} page", "a fumen holds at most {limit:,} pages", MAX_PAGES
            ).format(limit=MAX_PAGES)
        )
    digits: list[int] = []
    field, comment = FumenPage().field, ""
    counter = None  # This is the index of the digit that counts a run of pages with an unchanged field.
    for number, page in enumerate(pages):
        if page.field == field and counter is not None and digits[counter] < 63:
            digits[counter] += 1
        else:
            changes = (
                _LETTERS.index(new) - _LETTERS.index(old) + 8
                for new, old in zip(page.field, field, strict=True)
            )
            for change, run in groupby(changes):
                digits += _number(change * _CELLS + len(list(run)) - 1, 2)
            if page.field == field:
                counter = len(digits)
                digits.append(0)
            else:
                counter = None
        flags = _COLOURS if number == 0 else 0
        if page.comment != comment:
            flags |= _COMMENT
        if not page.locks:
            flags |= _NO_LOCK
        digits += _number(_action(page.piece) + 32 * _CELLS * flags, 3)
        if flags & _COMMENT:
            digits += _comment_digits(page.comment)
        field, comment = _after(page, flags)
    data = "".join(_DIGITS[digit] for digit in digits)
    return "v115@" + "?".join([data[:42], *(data[at : at + 47] for at in range(42, len(data), 47))])


class _Reader:
    def __init__(self, code: Code) -> None:
        self.cells = _CELLS_WRITTEN[code.version]
        self._code, self._at = code, 0

    @property
    def is_done(self) -> bool:
        return self._at == len(self._code.digits)

    @property
    def is_at_a_gap(self) -> bool:
        return self._at in self._code.gaps

    def take(self, count: int) -> int:
        digits = self._code.digits[self._at : self._at + count]
        self._at += count
        if len(digits) == count:
            return sum(_VALUES[digit] << 6 * place for place, digit in enumerate(digits))
        if not self._code.stray:
            raise InputError(_("the code is cut short"))
        cause = _("character {number} of the code, {character}, is not a fumen digit")
        raise InputError(cause.format(number=len(self._code.digits) + 1, character=show(self._code.stray)))


def _pages_in(code: Code) -> Iterator[FumenPage]:
    """Yield a code's pages. It ends early at a space that comes after a whole page and before none."""
    reader = _Reader(code)
    field, comment = FumenPage().field, ""
    number = unchanged = 0
    while not number or not reader.is_done:
        number += 1
        may_be_words = reader.is_at_a_gap and not unchanged
        try:
            with inside(_("page {number}").format(number=number)):
                if unchanged:
                    unchanged -= 1
                else:
                    field, unchanged = _read_field(reader, field)
                piece, flags = _read_action(reader)
                if flags & _COMMENT:
                    comment = _read_comment(reader)
                page = FumenPage(field, piece, comment, locks=not flags & _NO_LOCK)
                field, comment = _after(page, flags)
        except InputError:
            if may_be_words:
                return
            raise
        yield page


def _read_field(reader: _Reader, old: str) -> tuple[str, int]:
    """Read a page's field. Return it, and the number of later pages that leave theirs out as unchanged."""
    new = old[: _CELLS - reader.cells]
    while len(new) < _CELLS:
        change, length = divmod(reader.take(2), reader.cells)
        change, length = change - 8, length + 1
        if len(new) + length > _CELLS:
            raise InputError(_("a run of cells goes past the end of the field"))
        if not change and length == reader.cells:
            return old, reader.take(1)
        for letter in old[len(new) : len(new) + length]:
            if not 0 <= (value := _LETTERS.index(letter) + change) < len(_LETTERS):
                raise InputError(_("a cell has no such colour"))
            new += _LETTERS[value]
    return new, 0


def _read_action(reader: _Reader) -> tuple[Tetromino | None, int]:
    rest, kind = divmod(reader.take(3), 8)
    rest, turn = divmod(rest, 4)
    flags, index = divmod(rest, reader.cells)
    if not kind:
        return None, flags
    letter, quarters = _LETTERS[kind], _QUARTERS[turn]
    rows_down, x = divmod(index + _CELLS - reader.cells, WIDTH)
    dx, dy = _OFF_CENTRE.get((letter, quarters), (0, 0))
    return Tetromino(letter, quarters, x + dx, ROWS - 1 - rows_down + dy), flags


def _action(piece: Tetromino | None) -> int:
    if piece is None:
        return 0
    dx, dy = _OFF_CENTRE.get((piece.letter, piece.quarters), (0, 0))
    return (
        _LETTERS.index(piece.letter) + 8 * _QUARTERS[piece.quarters] + 32 * _index(piece.x - dx, piece.y - dy)
    )


def _read_comment(reader: _Reader) -> str:
    length = reader.take(2)
    fours = (reader.take(5) for _start in range(0, length, 4))
    escaped = "".join(chr(four // 96**place % 96 + 32) for four in fours for place in range(4))[:length]
    units = re.sub(
        "%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})", lambda match: chr(int(match[1] or match[2], 16)), escaped
    )
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _comment_digits(comment: str) -> Iterator[int]:
    escaped = ""
    for character in comment:
        raw = character.encode("utf-16-be", "surrogatepass").hex().upper()
        units = "".join(f"%u{raw[at : at + 4]}".replace("%u00", "%") for at in range(0, len(raw), 4))
        more = character if re.fullmatch("[A-Za-z0-9@*_+./-]", character) else units
        if len(escaped + more) > MAX_COMMENT:
            break
        escaped += more
    yield from _number(len(escaped), 2)
    for at in range(0, len(escaped), 4):
        yield from _number(
            sum((ord(each) - 32) * 96**place for place, each in enumerate(escaped[at : at + 4])), 5
        )


def _after(page: FumenPage, flags: int) -> tuple[str, str]:
    """Return the field and the comment that the next page starts from."""
    if not page.locks:
        return page.field, page.comment
    cells, comment = list(page.field), page.comment
    if piece := page.piece:
        for x, y in piece.cells():
            if not (0 <= x < WIDTH and 0 <= y < ROWS):
                raise InputError(_("the {letter} piece locks outside the field").format(letter=piece.letter))
            cells[_index(x, y)] = piece.letter
        comment = comment_after(comment, piece.letter)
    *rows, below = _rows("".join(cells))
    rows = [row for row in rows if "." in row]
    if flags & _RISE:
        rows, below = [*rows, below][-ROWS:], _EMPTY_ROW
    if flags & _MIRROR:
        rows = [row[::-1] for row in rows]
    return "".join([*rows, below]).rjust(_CELLS, "."), comment


def _number(value: int, count: int) -> list[int]:
    return [value >> 6 * place & 63 for place in range(count)]


def _index(x: int, y: int) -> int:
    return (ROWS - 1 - y) * WIDTH + x


def _rows(field: str) -> list[str]:
    return [field[at : at + WIDTH] for at in range(0, _CELLS, WIDTH)]
