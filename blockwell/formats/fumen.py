"""Fumen v115, the community's code for positions. docs/practice.md says what is read and written."""

import re
import string
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from blockwell.errors import InputError, inside
from blockwell.formats.tetrominoes import WIDTH, Tetromino
from blockwell.formats.typed import show
from blockwell.i18n import _, ngettext

MAX_CHARACTERS = 1_000_000
MAX_PAGES = 20_000
MAX_COMMENT = 4095
ROWS = 23
_CELLS = (ROWS + 1) * WIDTH
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_LETTERS = ".ILOZTJSX"
_QUARTERS = (2, 1, 0, 3)
"""Turns fumen's number for a rotation into clockwise quarters, and also turns quarters into that number."""
_RISE, _MIRROR, _COLOURS, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16
_UNCHANGED = 8 * _CELLS + _CELLS - 1
_OFF_CENTRE = {
    **{("O", 0): (0, -1), ("O", 2): (1, 0), ("O", 3): (1, -1), ("I", 2): (1, 0), ("I", 3): (0, -1)},
    **{("S", 0): (0, -1), ("S", 1): (-1, 0), ("Z", 0): (0, -1), ("Z", 3): (1, 0)},
}
_QUIZ = re.compile(r"#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*)")
_EMPTY_ROW = "." * WIDTH


class FumenPage(NamedTuple):
    field: str = "." * _CELLS
    """The cells' letters from the top left, before the piece locks. The last row lies below the floor."""
    piece: Tetromino | None = None
    comment: str = ""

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

    def quiz(self) -> tuple[str, str] | None:
        """Return the quiz's hold and its queue from the piece in play on, or None if there is no quiz."""
        match = _QUIZ.match(self.comment)
        return (match[1], match[2] + match[3]) if match else None


def quiz_comment(hold: str, queue: str) -> str:
    return f"#Q=[{hold}]({queue[:1]}){queue[1:]}"


def read_fumen(text: str) -> list[FumenPage]:
    """Return the pages of a fumen code, which may be inside a web address or any other text."""
    reader = _Reader(_data_in(text))
    pages: list[FumenPage] = []
    field, comment = FumenPage().field, ""
    unchanged = 0
    while not pages or not reader.is_done:
        if len(pages) == MAX_PAGES:
            raise InputError(
                ngettext(
                    "has more than the limit of {limit:,} page",
                    "has more than the limit of {limit:,} pages",
                    MAX_PAGES,
                ).format(limit=MAX_PAGES)
            )
        with inside(_("page {number}").format(number=len(pages) + 1)):
            if unchanged:
                unchanged -= 1
            else:
                field, unchanged = _read_field(reader, field)
            piece, flags = _read_action(reader)
            pages.append(FumenPage(field, piece, _read_comment(reader) if flags & _COMMENT else comment))
            field, comment = _after(pages[-1], flags)
    return pages


def write_fumen(pages: Sequence[FumenPage]) -> str:
    """Return the code for these pages. The piece on every page is written as one that locks."""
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
        digits += _number(_action(page.piece) + 32 * _CELLS * flags, 3)
        if flags & _COMMENT:
            digits += _comment_digits(page.comment)
        field, comment = _after(page, 0)
    data = "".join(_DIGITS[digit] for digit in digits)
    return "v115@" + "?".join([data[:42], *(data[at : at + 47] for at in range(42, len(data), 47))])


def _data_in(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            ngettext(
                "is longer than the limit of {limit:,} character",
                "is longer than the limit of {limit:,} characters",
                MAX_CHARACTERS,
            ).format(limit=MAX_CHARACTERS)
        )
    match = re.search(r"[vmd](\d{3})@([^&#]*)", unquote(text), re.I)
    if not match:
        raise InputError(_('is not a fumen: there is no "v115@" in it'))
    if match[1] != "115":
        if match[1] < "115":
            cause = _("is an older version of fumen, v{version}; save it again as v115")
        else:
            cause = _("is a newer version of fumen, v{version}; save it again as v115")
        raise InputError(cause.format(version=match[1]))
    data = re.sub(r"[?\s]", "", match[2])
    if stray := re.search("[^A-Za-z0-9+/]", data):
        raise InputError(
            _("character {number} of the code, {character}, is not a fumen digit").format(
                number=stray.start() + 1, character=show(stray[0])
            )
        )
    return data


class _Reader:
    def __init__(self, data: str) -> None:
        self._data, self._at = data, 0

    @property
    def is_done(self) -> bool:
        return self._at == len(self._data)

    def take(self, count: int) -> int:
        digits = self._data[self._at : self._at + count]
        self._at += count
        if len(digits) < count:
            raise InputError(_("the code is cut short"))
        return sum(_VALUES[digit] << 6 * place for place, digit in enumerate(digits))


def _read_field(reader: _Reader, old: str) -> tuple[str, int]:
    """Read a page's field. Return it, and the number of later pages that leave theirs out as unchanged."""
    new = ""
    while len(new) < _CELLS:
        run = reader.take(2)
        if run == _UNCHANGED and not new:
            return old, reader.take(1)
        change, length = run // _CELLS - 8, run % _CELLS + 1
        if len(new) + length > _CELLS:
            raise InputError(_("a run of cells goes past the end of the field"))
        for letter in old[len(new) : len(new) + length]:
            if not 0 <= (value := _LETTERS.index(letter) + change) < len(_LETTERS):
                raise InputError(_("a cell has no such colour"))
            new += _LETTERS[value]
    return new, 0


def _read_action(reader: _Reader) -> tuple[Tetromino | None, int]:
    rest, kind = divmod(reader.take(3), 8)
    rest, turn = divmod(rest, 4)
    flags, index = divmod(rest, _CELLS)
    if not kind:
        return None, flags
    dx, dy = _OFF_CENTRE.get((_LETTERS[kind], _QUARTERS[turn]), (0, 0))
    return Tetromino(
        _LETTERS[kind], _QUARTERS[turn], index % WIDTH + dx, ROWS - 1 - index // WIDTH + dy
    ), flags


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
    if flags & _NO_LOCK:
        return page.field, page.comment
    cells, comment = list(page.field), page.comment
    if piece := page.piece:
        for x, y in piece.cells():
            if not (0 <= x < WIDTH and 0 <= y < ROWS):
                raise InputError(_("the {letter} piece locks outside the field").format(letter=piece.letter))
            cells[_index(x, y)] = piece.letter
        comment = _quiz_after(comment, piece.letter)
    *rows, below = _rows("".join(cells))
    rows = [row for row in rows if "." in row]
    if flags & _RISE:
        rows, below = [*rows, below][-ROWS:], _EMPTY_ROW
    if flags & _MIRROR:
        rows = [row[::-1] for row in rows]
    return "".join([*rows, below]).rjust(_CELLS, "."), comment


def _quiz_after(comment: str, letter: str) -> str:
    match = _QUIZ.match(comment)
    if not match:
        return comment
    hold, queue = match[1], match[2] + match[3]
    rest = comment[match.end() :]
    if queue[:1] == letter:
        queue = queue[1:]
    elif hold == letter or (not hold and queue[1:2] == letter):
        hold, queue = queue[:1], queue[1 if hold else 2 :]
    return quiz_comment(hold, queue) + rest if hold or queue else rest.removeprefix(";")


def _number(value: int, count: int) -> list[int]:
    return [value >> 6 * place & 63 for place in range(count)]


def _index(x: int, y: int) -> int:
    return (ROWS - 1 - y) * WIDTH + x


def _rows(field: str) -> list[str]:
    return [field[at : at + WIDTH] for at in range(0, _CELLS, WIDTH)]
