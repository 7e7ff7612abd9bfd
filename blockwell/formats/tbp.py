"""The messages of the Tetris Bot Protocol, by which other people's bots play."""

import json
from typing import Any, NamedTuple

from blockwell.errors import InputError
from blockwell.formats.tetrominoes import LETTERS, WIDTH, Tetromino
from blockwell.formats.typed import show
from blockwell.i18n import _
from blockwell.play.controller import SeatView
from blockwell.rules.well import EMPTY, GREY

MAX_LINE = 1024 * 1024
MOST_MOVES = 200
LONGEST_REASON = 200
BOARD_ROWS = 40
_ORIENTATIONS = ("north", "east", "south", "west")

Message = dict[str, Any]


class Move(NamedTuple):
    tetromino: Tetromino
    spin: str

    def message(self) -> Message:
        letter, quarters, x, y = self.tetromino
        location = {"type": letter, "orientation": _ORIENTATIONS[quarters], "x": x, "y": y}
        return {"type": "play", "move": {"location": location, "spin": self.spin}}


def encode(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"


def decode(line: bytes) -> Message:
    if len(line) > MAX_LINE:
        raise InputError(_("it printed a line longer than {limit} MiB").format(limit=MAX_LINE >> 20))
    text = line.decode("utf-8-sig", "replace").strip()
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise InputError(_("it printed {text}, which is not a message").format(text=show(text)))
    return message


def complaint(error: Message) -> str:
    """Return the words for a bot's error message. They quote its reason, whatever form that has."""
    reason = error.get("reason")
    if reason is None:
        reason = {key: value for key, value in error.items() if key not in ("type", "reason")}
    if reason in ("", {}):
        return _("it gave an error, but no reason")
    text = json.dumps(reason, ensure_ascii=False)
    if len(text) > LONGEST_REASON:
        text = f"{text[:LONGEST_REASON]}..."
    return _("it gave the error {reason}").format(reason=text)


def rules() -> Message:
    return {"type": "rules", "randomizer": "seven_bag"}


def start(view: SeatView) -> Message:
    assert view.piece is not None
    cells = view.letters.decode().ljust(WIDTH * BOARD_ROWS, EMPTY)
    rows = [cells[y * WIDTH : (y + 1) * WIDTH] for y in range(BOARD_ROWS)]
    return {
        "type": "start",
        "hold": view.hold,
        "queue": [view.piece.shape.name, *view.previews],
        "combo": view.clears_in_a_row,
        "back_to_back": view.last_was_difficult,
        "board": [[{EMPTY: None, GREY: "G"}.get(cell, cell) for cell in row] for row in rows],
        "randomizer": {"type": "seven_bag", "bag_state": list(view.left_in_bag)},
    }


def suggested(message: Message) -> list[Move]:
    """Return the moves that a bot suggests, the best first.

    An entry that is not a move at all is passed over, just as one that cannot be played is.
    """
    moves = message.get("moves")
    if not moves or not isinstance(moves, list):
        raise InputError(_("it suggested no move"))
    if readable := list(filter(None, map(_move, moves[:MOST_MOVES]))):
        return readable
    raise InputError(_("it suggested an impossible move, {move}").format(move=json.dumps(moves[0])[:120]))


def _move(data: object) -> Move | None:
    match data:
        case {
            "location": {"type": str(letter), "orientation": str(facing), "x": int(x), "y": int(y)},
            **rest,
        }:
            spin = rest.get("spin", "none")
            if letter in LETTERS and facing in _ORIENTATIONS and 0 <= x < WIDTH and 0 <= y < BOARD_ROWS:
                tetromino = Tetromino(letter, _ORIENTATIONS.index(facing), int(x), int(y))
                return Move(tetromino, spin if spin in ("mini", "full") else "none")
    return None
