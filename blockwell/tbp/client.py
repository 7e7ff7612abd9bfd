"""Asks a bot program where each piece goes."""

import time
from collections.abc import Generator, Iterator, Sequence
from threading import Thread

from blockwell.bots.reach import Moves, Reach
from blockwell.bots.search import Placement, is_instant
from blockwell.errors import InputError, plain
from blockwell.formats import tbp
from blockwell.formats.typed import show
from blockwell.play.session import Session
from blockwell.rules.game import Game
from blockwell.rules.ruleset import Ruleset
from blockwell.store.rulesets import check_is_modern
from blockwell.tbp.process import BotProcess, split_command

SECONDS_TO_START, SECONDS_A_MOVE = 10, 5
SECONDS_TO_LOOK = 0.1
"""After `start`. Asked at once, a bot that searches in the background has no move yet."""
LINES_A_STEP = 20
_LONGEST_STEP = 0.25


class ForfeitError(Exception):
    pass


class TbpBot:
    def __init__(self, command: str, ruleset: Ruleset, waits: bool) -> None:
        """One that `waits` sleeps between its steps of thinking, for use where there are no frames."""
        check_is_modern(ruleset, "--bot")
        self._command, self._wait = split_command(command), 0.05 * waits
        self.moves = Moves(ruleset, row_by_row=True)
        self.name = "Guest"
        self._program: BotProcess | None = None
        self._leaving: list[Thread] = []
        self._knows: tuple[int, str | None, Sequence[str]] | None = None
        """The blocks, the hold and the queue as the bot believes them to be."""
        self._open()

    def think(self, session: Session) -> Iterator[Placement | None]:
        try:
            program = self._program or self._open()
            yield from self._think(program, session.game)
        except InputError as error:
            self.shut_down()
            raise ForfeitError(f"{self.name} forfeits: {error}") from None

    def stop(self) -> None:
        """Between games, so that it does not go on searching."""
        if self._owed == "suggestion":  # once stopped, it might or might not still answer
            self.shut_down()
        else:
            self._send_stop()

    def shut_down(self) -> None:
        """No frame waits while it quits. It is started again if it is wanted again."""
        self._send_stop()
        if program := self._program:
            self._program = None
            program.send(tbp.encode({"type": "quit"}))
            self._leaving.append(Thread(target=program.close))
            self._leaving[-1].start()

    def close(self) -> None:
        self.shut_down()
        while self._leaving:
            self._leaving.pop().join()

    def _send_stop(self) -> None:
        if self._program and self._knows:
            self._program.send(tbp.encode({"type": "stop"}))
        self._knows = None

    def _open(self) -> BotProcess:
        self._owed = "info"
        """The message that it has been asked for. A piece may lock while that is awaited."""
        self._waited = 0.0
        self._program = BotProcess(self._command)
        return self._program

    def _think(self, program: BotProcess, game: Game) -> Iterator[Placement | None]:
        def send(message: tbp.Message, answer: str = "") -> None:
            program.send(tbp.encode(message))
            self._owed = answer

        if self._owed == "info":
            name = (yield from self._answer(program, SECONDS_TO_START)).get("name")
            self.name = (plain(name).strip()[:24] if isinstance(name, str) else "") or "Guest"
            send(tbp.rules(), "ready")
        if self._owed:
            yield from self._answer(program, SECONDS_TO_START if self._owed == "ready" else SECONDS_A_MOVE)
        queue, knows = tuple(game.position().queue), self._knows
        if knows and knows == (game.well.bits, game.hold, queue[: len(knows[2])]):
            for name in queue[len(knows[2]) :]:
                send({"type": "new_piece", "piece": name})
        else:  # the protocol has no word for garbage
            self._send_stop()
            send(tbp.start(game))
            self._knows = (game.well.bits, game.hold, queue)
            until = time.monotonic() + SECONDS_TO_LOOK
            while time.monotonic() < until:
                time.sleep(self._wait)
                yield None
        self._knows = (game.well.bits, game.hold, queue)
        send({"type": "suggest"}, "suggestion")
        move, choice = yield from self._first_playable(
            tbp.suggested((yield from self._answer(program, SECONDS_A_MOVE))), game
        )
        send(move.message())
        well = game.well.copy()
        well.add(choice.piece)
        well.remove(well.full_layers())
        used = 2 if choice.holds and not game.hold else 1
        self._knows = (well.bits, queue[0] if choice.holds else game.hold, queue[used:])
        yield choice

    def _answer(self, program: BotProcess, limit: float) -> Generator[None, None, tbp.Message]:
        """Time counts only while it is being waited for, so not in a pause."""
        then, lines = time.monotonic(), 0
        while self._waited < limit:
            line = program.receive(self._wait)
            if line == b"":
                raise InputError(program.last_words())
            if line and line.strip():
                message = tbp.decode(line)
                if message["type"] == "error":
                    raise InputError(f"it gave the error {show(message.get('reason'))}")
                if message["type"] == self._owed:
                    self._owed, self._waited = "", 0
                    return message
            lines += 1
            if line is None or lines % LINES_A_STEP == 0:
                yield None
            now = time.monotonic()
            self._waited, then = self._waited + min(now - then, _LONGEST_STEP), now
        raise InputError(f'it was too slow, with no "{self._owed}" in {limit:g} seconds')

    def _first_playable(
        self, moves: list[tbp.Move], game: Game
    ) -> Generator[None, None, tuple[tbp.Move, Placement]]:
        """From the spawn, since the protocol has no gravity and the piece may have fallen meanwhile."""
        assert game.piece is not None
        current, reaches = game.piece.shape.name, {}
        for move in moves:
            letter, piece = move.tetromino.letter, move.tetromino.under(game.ruleset)
            is_at_hand = letter in (current, game.hold or game.dealer.preview()[0])
            if piece and is_at_hand and game.well.fits(piece.facing, piece.x, piece.y, 0):
                if letter not in reaches:
                    reaches[letter] = Reach(self.moves, game.well.bits, piece.shape, is_instant(game))
                if reaches[letter].way_to(piece) is not None:
                    return move, Placement(piece, letter != current, move.spin != "none")
                yield None
        letter, _, x, y = moves[0].tetromino
        raise InputError(f"it suggested an impossible move, {letter} at column {x}, row {y}")
