"""Remakes the manual's pictures and the README's animation: python -m tests.pictures"""

import os
import tempfile
from collections import Counter
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
from PIL import Image

from blockwell.app.window import Window
from blockwell.bots.pilot import Pilot
from blockwell.bots.search import Bot
from blockwell.bots.strengths import Pace
from blockwell.play.setup import BuiltInBot, Seat
from blockwell.store.course import load_course
from blockwell.valley.blocks import EARNED, Block
from blockwell.valley.tools import Design
from blockwell.valley.world import ValleyId
from blockwell.village.progress import Progress
from blockwell.village.sites import SITES
from tests.helpers import CONFIG, setup_of
from tests.screens.player import Player
from tests.valley.test_tools import from_above

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
STACK = [
    "LL........",
    "IL........",
    "IL......J.",
    "IZZ...OOJ.",
    "ISZZ.LOOJ.",
    "TSSLLLZJJ.",
    "TTSOOZZSS.",
    "TJJOOZSSI.",
]
HEIGHTS = ("42111", "43231", "53022", "54333", "65544")
PIT = [
    "/".join("".join("#" if int(top) > y else "." for top in row) for row in HEIGHTS)
    for y in range(5, -1, -1)
]
TICKS_A_PICTURE = 4


def pilot_for(player, pace):
    """Returns what lets the bot press the player's keys for one tick."""
    match = player.match
    pilot = Pilot(Bot(match.setup.ruleset, CONFIG.bot.weights, CONFIG.bot.coach), pace, takes_time=False)
    return partial(pilot.act, partial(match.view, 0), partial(match.send, 0))


def save(player, name, frames=None):
    Image.fromarray(player.picture(frames).astype(np.uint8)).save(FOLDER / f"{name}.png", optimize=True)


def film(player, seconds, pace):
    press_keys = pilot_for(player, pace)
    for _ in range(int(seconds * 60) // TICKS_A_PICTURE):
        for _ in range(TICKS_A_PICTURE):
            press_keys()
            player.frame()
        yield Image.fromarray(player.picture(frames=1).astype(np.uint8)).resize((800, 450), Image.LANCZOS)


def in_one_palette(frames):
    """Then a frame need hold only what changed."""
    sample = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames[::12]]))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE, kmeans=1)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def remake(window):
    scene = {"stack": STACK, "piece": "T", "facing": 2, "at": (3, 17), "queue": "IOLZJ", "hold": "S"}
    player = Player(window, scenery=True, lines=12, score=12480, **scene).wait_for_play().settle()
    frames = in_one_palette(list(film(player, 4.5, Pace(10, 5, 5))))
    player.leave()

    bent = [[2, 11, 0], [3, 11, 0], [4, 11, 0], [4, 11, 1]]
    player = Player(
        window, "pit", scenery=True, stack=PIT, cells=bent, hold="T4", lines=8, score=8920
    ).wait_for_play()
    save(player, "pit")
    frames += in_one_palette(list(film(player, 4.5, Pace(14, 9, 14))))
    frames[0].save(FOLDER / "play.gif", save_all=True, append_images=frames[1:], duration=70, loop=0)
    player.leave()

    player = Player(window, mode="versus", rival="strong", scenery=True).wait_for_play().settle()
    press_keys = pilot_for(player, Pace(24, 5))
    while player.session.ticks < 1200 or not player.session.garbage.waiting:
        press_keys()
        player.frame()
    save(player.wait(20), "versus", 1)
    player.leave()

    player = Player(window, scenery=True, start=True)
    rivals = ("strong", "novice", "master", "keen", "casual", "keen", "strong")
    seats = [Seat(aim="tallest"), *(Seat(name.title(), BuiltInBot(name), aim="random") for name in rivals)]
    player.routes.play(setup_of("versus", seed=3).with_seats(seats))
    press_keys = pilot_for(player.wait_for_play().wait(5).settle(), Pace(20, 4))
    while len(player.match.living) == 8 or not player.session.garbage.waiting:
        press_keys()
        player.frame()
    save(player.wait(15), "eight", 1)
    player.leave()

    player = Player(window, mode="versus", rival="casual", seed=4, scenery=True).wait_for_play().settle()
    press_keys = pilot_for(player, Pace(24, 5))
    while player.game.pieces < 60:
        press_keys()
        player.frame()
    player.tap("p", "q", "y").wait(90).tap("v")
    while not player.top.review.is_done:
        player.frame()
    save(player, "review")
    player.leave()

    player = Player(window, valley=ValleyId(7))
    work, orbit = player.top.work, player.top.scene.orbit
    player.valleys.earn(Counter(dict.fromkeys(EARNED.values(), 240)))
    for design, first, last in ((Design.BRIDGE, (14, 72), (35, 70)), (Design.COTTAGE, (16, 86), (16, 86))):
        work.take(design)
        work.begin(from_above(*first))
        work.finish(from_above(*last))
    orbit.x, orbit.z, orbit.heading, orbit.distance = 24, 76, 12, 44
    player.tap("h", "0").frame(9).point(150, 440).app.click("mouse1", True)
    player.point(345, 375).wait(40)
    save(player, "valley", 2)
    player.leave()


def remake_the_journey(window):
    player = Player(window, scenery=True, start=True)
    player.valleys.earn(Counter({Block.JADE: sum(site.price for site in SITES[:9]) + 4200}))
    for stage, stars in zip(load_course().stages[:10], cycle((3, 2, 3, 1))):
        for name in stage.challenges[: 3 if stage.landmark == "clock-tower" else 6]:
            player.profile.journey.saved.change(partial(Progress.with_win, name=name, stars=stars, pay=0))
    player.profile.journey.unveil(9)
    save(player.tap("enter").wait(400), "journey", 2)
    player.leave()

    scene = {"stack": [*STACK[:4], *["ZJLOTSIZJ."] * 4], "piece": "I", "queue": "TOLZJ", "hold": "S"}
    player = Player(window, scenery=True, seed=None, lines=42, score=48200, **scene).wait_for_play().settle()
    save(player.tap("arrow_up", *["arrow_right"] * 4, "space").wait(62), "village", 2)
    player.leave()


if __name__ == "__main__":
    window = Window()
    for remake_some in (remake_the_journey, remake):
        with tempfile.TemporaryDirectory() as os.environ["BLOCKWELL_HOME"]:
            remake_some(window)
