"""Setting a scene with a picture, and playing it with words."""

from collections import Counter
from functools import cache
from types import SimpleNamespace

from blockwell import load_ruleset
from blockwell.formats.mode import inline_mode
from blockwell.formats.position import State, parse_position
from blockwell.formats.typed import convert
from blockwell.host.seating import Seating
from blockwell.play.entries import Press, Release
from blockwell.play.match import Match
from blockwell.play.setup import BuiltInBot, Seat
from blockwell.play.timeline import Timeline
from blockwell.rules.actions import Action
from blockwell.rules.game import Game
from blockwell.rules.handling import Handling
from blockwell.rules.observation import observe
from blockwell.store.config import load_config
from blockwell.store.modes import rules_of
from blockwell.valley.blocks import EARNED
from blockwell.valley.building import Builder
from blockwell.valley.stock import Stock

RULESETS = ("modern", "classic", "retro", "arcade", "wide")
CONFIG = load_config()
PITS = ("pit", "pit-cubes", "pit-wild")

ruleset = cache(load_ruleset)


def position_with(rules, stack=(), at=None, **state):
    """`at` stands the piece with its bottom left corner on that column and row."""
    if at:
        cells = rules.shapes[state["piece"]].facings[state.get("facing", 0)].cells
        state["cells"] = [[at[0] + x, at[1] + y] for x, y, _ in cells]
    return parse_position(convert({"stack": list(stack), **state}, State), rules, "state")


def game_with(stack=(), *, rules="modern", seed=0, level=None, handling=None, **state):
    rules = ruleset(rules) if isinstance(rules, str) else rules
    return Game(rules, seed, level, Handling(**(handling or {})), position_with(rules, stack, **state))


def setup_of(mode="endless", rules="modern", seed=1, level=None, handling=None, seats=1, **state):
    """`seats` is a number of people, or the strength of the bot in each seat."""
    rules = ruleset(rules) if isinstance(rules, str) else rules
    if isinstance(seats, int):
        seats = [Seat(handling=Handling(**(handling or {})))] * seats
    else:
        seats = [Seat(name, BuiltInBot(name)) for name in seats]
    setup = CONFIG.modes[mode].setup(rules, seed, level, tuple(seats))
    return setup.with_position(position_with(rules, **state)) if state else setup


def mode_setup(rules="modern", seed=0, **keys):
    """The game of a mode that has these keys."""
    return inline_mode(keys).setup(ruleset(rules) if isinstance(rules, str) else rules, seed)


def puzzle(stack, queue, goal, rules="modern", hold=None, speed="still", **keys):
    """`stack` has a space between its rows."""
    start = {"stack": stack.split(), "queue": queue, "hold": hold, "then": "end"}
    return mode_setup(rules, speed=speed, start=start, goal=goal, **keys)


def shipped(name, seed=None):
    file = CONFIG.modes[name]
    return file.setup(rules_of(file) or ruleset("modern"), seed)


def timeline_of(*choices, **more):
    return Timeline(setup_of(*choices, **more))


def match_of(*choices, **more):
    setup = setup_of(*choices, **more)
    return Match(setup, Seating(CONFIG.bot).controllers_for(setup))


def keys_of(match, seat=0):
    """Lets `play` press a seat's keys, in a match or a playthrough."""
    return SimpleNamespace(
        tick=match.tick if isinstance(match, Match) else lambda: match.tick(0),
        press=lambda action: match.send(seat, Press(action)),
        release=lambda action: match.send(seat, Release(action)),
    )


def send(match, words, seat=0):
    play(keys_of(match, seat), words, look=False)


def enter(timeline, words):
    """As `play`, but into a timeline."""
    play(
        SimpleNamespace(
            tick=timeline.tick,
            press=lambda action: timeline.add(Press(action)),
            release=lambda action: timeline.add(Release(action)),
        ),
        words,
        look=False,
    )
    return observe(timeline.session.game)


def play(game, words, look=True):
    """`left` taps, `left*3` taps thrice, `+left` presses, `-left` releases, and `30` waits 30 ticks."""
    for word in words.split():
        name, _, times = word.lstrip("+-").partition("*")
        for _ in range(int(name if name.isdigit() else times or 1)):
            if name.isdigit():
                game.tick()
                continue
            if word[0] != "-":
                game.press(Action(name))
            if word[0] != "+":
                game.release(Action(name))
    return observe(game) if look else None


def corner(game):
    """The column and row of the falling piece's bottom left corner."""
    return game.piece.x, game.piece.y


def column_of_blocks(column, height, width=10):
    return ["." * column + "#" + "." * (width - column - 1)] * height


def put(valley, cell, block):
    """Dig or place one block, whatever the stock holds, and return whether that was allowed."""
    builder = Builder(valley, Stock(Counter(dict.fromkeys(EARNED.values(), 1)), Counter()))
    builder.edit(cell, block)
    return builder.can_undo()
