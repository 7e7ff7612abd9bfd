"""Writing a replay file. docs/replays.md describes the format."""

import gzip
from collections.abc import Sequence
from contextlib import suppress

from msgspec import structs, to_builtins

from blockwell.errors import InputError, inside
from blockwell.formats import fumen, replay
from blockwell.formats.mode_flags import ModeFlags
from blockwell.formats.outline import outline_as_data
from blockwell.formats.position import state_of
from blockwell.formats.replay_entries import MAX_CHANGES, MAX_FRAMES, MAX_JSON, compact_json, word_for
from blockwell.i18n import _
from blockwell.play.options import MatchOptions
from blockwell.play.setup import MatchSetup, Seat
from blockwell.play.timeline import Timeline


class ReplayWriter:
    """Turns the timelines of one match into a replay's text.

    A game is saved again and again as it goes on, so each call puts only the new entries into words.
    It raises InputError rather than return a text that the reader would refuse.
    """

    def __init__(self, timelines: Sequence[Timeline], when: str, is_seed_chosen: bool = False) -> None:
        self._is_seed_chosen = is_seed_chosen
        self._checked_setup_line = ""
        self._timelines = timelines
        self._when = when
        self._transcripts = [_Transcript(timeline) for timeline in timelines]
        self._fumen_pages: Sequence[fumen.FumenPage] = ()
        self._fumen_code: str | None = None
        setup = timelines[0].setup
        size = setup.ruleset.size
        self._carries_a_file = bool(setup.mode.fingerprint)
        self._title = "Practice" if setup.practice else setup.mode.title
        if size.is_pit and not self._carries_a_file:
            self._title = replay.PIT_PREFIX + self._title.lower()
        given = {"options": setup.options, "wins": setup.wins, "to_beat": setup.to_beat}
        unusual = {key: value for key, value in given.items() if value not in (MatchOptions(), (), None)}
        is_a_duel = len(setup.seats) == 2 and setup.mode.opponents and not (setup.is_practice or size.is_pit)
        is_a_new_match = len(setup.seats) > 1 and not is_a_duel
        self._needs_format_2 = self._carries_a_file or bool(unusual) or is_a_new_match
        self._setup = to_builtins(
            {
                "revision": setup.revision,
                "ruleset": setup.ruleset.source,
                "size": str(size) if size.is_pit else None,
                **(
                    {"mode_file": _saved_mode(setup)}
                    if self._carries_a_file
                    else {"mode": ModeFlags.of(setup)}
                ),
                "seed": (setup.seed or 0) % 2**32,
                "level": setup.level,
                "position": state_of(setup.seats[0].position, setup.ruleset),
                "handling": [seat.handling for seat in setup.seats],
                **unusual,
            }
        )

    def prepare(self) -> None:
        """Check the setup now, which would otherwise hold up the first save. That save tells of any fault."""
        with suppress(InputError):
            self._setup_line(self._is_seed_chosen, None)

    def text(
        self, finished: bool, seats: Sequence[Seat] = (), practice: replay.PracticeState | None = None
    ) -> str:
        """Return the replay up to where the timelines now stand.

        `seats` gives names learnt since the start.
        """
        seats = seats or self._timelines[0].setup.seats
        # Only a game that can go on needs the mark, so a finished one stays readable by older releases.
        marks_the_seed = self._is_seed_chosen and not finished
        has_a_new_bag = any(edit.new_bag for _moment, edit in self._timelines[0].edits())
        head = self._summary(finished, seats)
        has_a_new_seat = not all(player.is_of_format_1 for player in head.players)
        is_new = self._needs_format_2 or marks_the_seed or has_a_new_bag or has_a_new_seat
        version = replay.FORMAT if is_new else 1
        with inside(_("cannot be saved")):
            summary = compact_json({"format": version, **to_builtins(head)})
            replay.check_summary_line(summary)
            lines = [
                summary,
                self._setup_line(marks_the_seed, practice),
                *(transcript.line() for transcript in self._transcripts),
                replay.LAST_LINE,
            ]
        text = "\n".join(lines) + "\n"
        if (
            len(text) > replay.MAX_BYTES
            or sum(each.words for each in self._transcripts) > replay.MAX_WORDS
            or max(each.changes for each in self._transcripts) > MAX_CHANGES
            or max(each.now.frame for each in self._timelines) > MAX_FRAMES
        ):
            raise InputError(_("the game has grown too long for a replay, and is recorded no further"))
        return text

    def _setup_line(self, marks_the_seed: bool, practice: replay.PracticeState | None) -> str:
        setup = dict(self._setup)
        if marks_the_seed:
            setup["chosen_seed"] = True
        if practice:
            setup["study"] = self._saved(practice)
        line = compact_json(setup)
        if practice and len(line) > MAX_JSON:
            # The game matters more than the fumen that it began from.
            line = compact_json({**setup, "study": structs.replace(setup["study"], fumen=None)})
        if line != self._checked_setup_line:
            replay.check_setup_line(line, self._timelines[0].setup.ruleset)
            self._checked_setup_line = line
        return line

    def _summary(self, finished: bool, seats: Sequence[Seat]) -> replay.Summary:
        session = self._timelines[self._timelines[0].setup.own_seat].session
        return replay.Summary(
            when=self._when,
            finished=finished,
            title=self._title,
            rules=session.setup.ruleset.name,
            race_won=session.mode.is_race and session.outcome == "goal",
            score=min(session.game.tally.score, 10**18),
            ticks=max(timeline.session.ticks for timeline in self._timelines)
            if len(seats) > 2
            else session.ticks,
            players=tuple(replay.SavedSeat.of(seats, number) for number in range(len(seats))),
            pit=session.setup.ruleset.size.is_pit if self._carries_a_file else None,
            own_mode=not (session.mode.is_shipped or session.setup.practice),
        )

    def _saved(self, practice: replay.PracticeState) -> replay.SavedPractice:
        if practice.pages is not self._fumen_pages:
            code = None
            with suppress(InputError):  # Pages that make no code are left out, and the game is still saved.
                code = fumen.write_fumen(practice.pages) if practice.pages else None
            self._fumen_pages = practice.pages
            self._fumen_code = code if code and len(code) <= fumen.MAX_CHARACTERS else None
        return replay.SavedPractice(self._fumen_code, practice.page, practice.taken_over)


def _saved_mode(setup: MatchSetup) -> replay.SavedMode:
    mode = setup.mode
    return replay.SavedMode(
        mode.name, mode.source, mode.is_shipped, setup.practice, outline_as_data(setup.outline)
    )


class _Transcript:
    """One timeline's line of the file, as far as it has been written."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._cuts = self._timeline.cuts
        self._text = ""
        self._frame = self._entry = 0
        # Every line ends with a wait and a checksum.
        self.words = 2
        self.changes = 0

    def line(self) -> str:
        timeline = self._timeline
        if timeline.cuts != self._cuts or timeline.now.entry < self._entry:
            self._start_afresh()
        words = []
        for place in range(self._entry, timeline.now.entry):
            if timeline.frames[place] > self._frame:
                words.append(f"{timeline.frames[place] - self._frame} ")
            words.append(word_for(timeline.entries[place], timeline.setup.ruleset) + " ")
            self._frame = timeline.frames[place]
        more = "".join(words)
        self._text += more
        self._entry = timeline.now.entry
        self.words += len(words)
        self.changes += more.count(":{")
        return f"{self._text}{timeline.now.frame - self._frame} ={timeline.session.checksum():08x}"


def pack(text: str) -> bytes:
    return gzip.compress(text.encode(), 6, mtime=0)
