"""Turns a game that has been played into a code, and a code into a game to play."""

import zlib

from msgspec import structs

from blockwell.analysis.deals import dealt
from blockwell.errors import InputError, inside
from blockwell.formats.game_code import CodedSeat, GameCode, read_code, without_comments, write_code
from blockwell.formats.mode import ModeFile, parse_mode
from blockwell.formats.position import State, parse_position, state_of
from blockwell.formats.ruleset import parse_ruleset, parse_size, resized
from blockwell.formats.typed import choose, convert
from blockwell.host.seating import PROGRAM_PACE
from blockwell.i18n import _
from blockwell.play.marks import mark_of
from blockwell.play.session import Session
from blockwell.play.setup import BuiltInBot, ExternalBot, MatchSetup, Seat
from blockwell.rules.ruleset import Ruleset
from blockwell.store.config import Config
from blockwell.store.course import load_challenge, load_course
from blockwell.store.journey import JourneyStore
from blockwell.store.rulesets import load_ruleset, shipped_rulesets


def code_for(session: Session) -> str:
    return write_code(described(session.setup, mark_of(session)))


def described(setup: MatchSetup, mark: int | None = None) -> GameCode:
    mode, ruleset = setup.mode, setup.ruleset
    is_shipped = ruleset.name in shipped_rulesets() and load_ruleset(ruleset.name).source == ruleset.source
    return GameCode(
        mode=mode.name,
        rules=ruleset.name,
        seed=(setup.seed or 0) % 2**32,
        fingerprint=_short_fingerprint(setup),
        mark=mark,
        level=None if setup.level == ruleset.levels.first else setup.level,
        size=str(ruleset.size) if ruleset.size.is_pit else "",
        mode_file="" if mode.is_shipped else without_comments(mode.source),
        rules_file="" if is_shipped else without_comments(ruleset.source),
        seats=_coded_seats(setup),
        options=setup.options,
        practice=state_of(setup.seats[0].position, ruleset) if setup.is_practice else None,
    )


def game_of(code: GameCode, config: Config) -> MatchSetup:
    """Return the mode, rules and options that a code describes. What it carries is checked as any file is."""
    setup = _mode(code, config).setup(_ruleset(code), code.seed, code.level)
    if _short_fingerprint(setup) != code.fingerprint:
        raise InputError(_("it was made by a Blockwell in which this mode or these rules differ"))
    return structs.replace(setup, options=code.options)


def setup_from(text: str, config: Config, journey: JourneyStore) -> MatchSetup:
    """Return the game of the code in some text."""
    code = read_code(text)
    with inside(_("That code cannot be played")):
        setup = structs.replace(game_of(code, config), to_beat=code.mark)
        if code.seats:
            setup = setup.with_seats([_seat(each, config) for each in code.seats])
        is_a_race = len(setup.seats) > 1 and not setup.mode.opponents
        if is_a_race or setup.people not in ([0], [0, 1]):
            raise InputError(_("it has no seat for you"))
        if code.practice is not None:
            start = parse_position(convert(code.practice, State), setup.ruleset, "position")
            setup = structs.replace(setup, practice=not setup.mode.only_practice).with_position(start)
        if load_course().stage_of(code.mode) is not None and not journey.is_open(code.mode):
            # A code lets anyone try a challenge that is still locked, but for no stars on the Journey.
            setup = structs.replace(setup, mode=structs.replace(setup.mode, is_shipped=False))
        dealt(setup).check()
    return setup


def _short_fingerprint(setup: MatchSetup) -> int:
    return zlib.crc32(setup.fingerprint.encode()) % 2**16


def _coded_seats(setup: MatchSetup) -> tuple[CodedSeat, ...]:
    """The people come first. Our own bot stands in for a program, or for someone far away."""
    coded = []
    for seat in sorted(setup.seats, key=lambda seat: not seat.is_human):
        strength, pace = ("" if seat.is_human else PROGRAM_PACE), None
        if isinstance(seat.player, BuiltInBot | ExternalBot):
            strength, pace = seat.player.strength or strength, seat.player.pace
        coded.append(CodedSeat(strength, pace, seat.attack_percent))
    return tuple(coded) if len(coded) > 1 and setup.mode.opponents else ()


def _seat(coded: CodedSeat, config: Config) -> Seat:
    seat = Seat(attack_percent=coded.attack_percent, aim="random")
    if not coded.strength:
        return seat
    name = choose(coded.strength, config.bot.strengths, "strength")
    return structs.replace(seat, name=config.bot.strengths[name].title, player=BuiltInBot(name, coded.pace))


def _ruleset(code: GameCode) -> Ruleset:
    with inside("rules"):
        if code.rules_file:
            ruleset = parse_ruleset(code.rules_file, code.rules)
        else:
            ruleset = load_ruleset(choose(code.rules, shipped_rulesets(), "ruleset"))
        return resized(ruleset, parse_size(code.size)) if code.size else ruleset


def _mode(code: GameCode, config: Config) -> ModeFile:
    with inside("mode"):
        if code.mode_file:
            return parse_mode(code.mode_file, code.mode)
        if load_course().stage_of(code.mode) is not None:
            return load_challenge(code.mode)
        return config.modes[choose(code.mode, config.modes, "mode")]
