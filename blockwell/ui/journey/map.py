"""The Journey's map: a stop for each landmark, the path between them, and the heading."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from blockwell.formats.colour import WHITE, Colour
from blockwell.ui.kit.cubes import Point, smoothed
from blockwell.ui.kit.fonts import BODY, HEADING, KEY_CAP, Style
from blockwell.ui.kit.ornaments import star
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.kit.timber import chain, plank

CHOSEN_NAME, STARS = Style("ExtraBold", 17), Style("ExtraBold", 24)
PLAN_LABEL = Colour(0.14, 0.27, 0.49)
DOTS_APART = 17
HEADING_WIDTH = 400


class Stop(NamedTuple):
    title: str
    at: Point
    way_there: Sequence[Point]
    is_built: bool
    is_reached: bool
    stars: int
    most_stars: int


def draw_stops(sheet: Sheet, stops: Sequence[Stop], chosen: int, with_names: bool) -> None:
    """A small map has no room for names, and gives only that of the chosen stop."""
    with sheet.on_paper():
        for before, stop in pairwise(stops):
            _path(sheet, [before.at, *stop.way_there, stop.at], before.is_built)
        for number, stop in enumerate(stops):
            if number != chosen:
                _stop(sheet, stop, number, with_names)
        _chosen_stop(sheet, stops[chosen], chosen)


def draw_heading(sheet: Sheet, middle: float, top: float, title: str, built: str, stars: int) -> None:
    with sheet.on_paper():
        colours = sheet.colours
        x, y = middle - HEADING_WIDTH / 2, top + 18
        for across in (x + 32, x + HEADING_WIDTH - 32):
            chain(sheet, across, top, y + 2)
        plank(sheet, x, y, HEADING_WIDTH, 50, colours.dark_timber)
        used = sheet.text(title, x + 22, y + 25, HEADING, colours.cap, LEFT, 150)
        right = x + HEADING_WIDTH - 22
        right -= sheet.text(str(stars), right, y + 25, STARS, colours.accent, RIGHT)
        star(sheet, right - 18, y + 25, 12, True)
        sheet.text(built, x + used + 38, y + 27, BODY, colours.grid, LEFT, right - x - used - 76)


def draw_welcome(sheet: Sheet, middle: float, foot: float, words: str) -> None:
    with sheet.on_paper():
        lines = sheet.fonts.wrapped(words, BODY, HEADING_WIDTH - 28)
        step = sheet.fonts.line_height(BODY)
        left, height = middle - HEADING_WIDTH / 2, len(lines) * step + 14
        sheet.plate(left, foot - height + 3, HEADING_WIDTH, height, sheet.colours.timber, cut=5)
        sheet.plate(left, foot - height, HEADING_WIDTH, height, sheet.colours.panel, cut=5)
        for number, line in enumerate(lines):
            sheet.text(line, middle, foot - height + 7 + (number + 0.5) * step, BODY, sheet.colours.text)


def disc(sheet: Sheet, x: float, y: float, radius: float, colour: Colour, alpha: float = 1) -> None:
    sides = 8 if radius < 8 else 20
    turns = [2 * math.pi * number / sides for number in range(sides + 1)]
    rim = [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]
    for number in range(0, sides, 2):
        sheet.shape([(x, y), *rim[number : number + 3]], colour, [alpha] * 4)


def _path(sheet: Sheet, bends: Sequence[Point], is_walked: bool) -> None:
    line = smoothed(bends)
    lengths = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])
    along = np.linspace(0, lengths[-1], max(round(lengths[-1] / DOTS_APART), 1) + 1)[1:-1]
    for x, y in zip(*(np.interp(along, lengths, line[:, axis]).tolist() for axis in (0, 1)), strict=True):
        radius = 5 if is_walked else 3.4
        disc(sheet, x, y + 1.6, radius + 0.6, sheet.colours.accent_shade if is_walked else PLAN_LABEL, 0.8)
        disc(sheet, x, y, radius, sheet.colours.accent if is_walked else WHITE)


def _stop(sheet: Sheet, stop: Stop, number: int, with_name: bool) -> None:
    colours, (x, y) = sheet.colours, stop.at
    if with_name:
        width = max(sheet.fonts.width(stop.title, KEY_CAP) + 18, 72 if stop.is_reached else 0)
        height = 42 if stop.is_reached else 24
        face, ink = (colours.panel, colours.text) if stop.is_reached else (PLAN_LABEL, WHITE)
        sheet.plate(x - width / 2, y + 15, width, height, face.times(0.55), cut=4)
        sheet.plate(x - width / 2, y + 12, width, height, face, cut=4)
        sheet.text(stop.title, x, y + 25, KEY_CAP, ink)
        sheet.button(x - width / 2, y + 12, width, height, f"stop {number}")
        if stop.is_reached:
            count = f"{stop.stars}/{stop.most_stars}"
            left = x - (sheet.fonts.width(count, KEY_CAP) + 16) / 2
            star(sheet, left + 6, y + 43, 6, True)
            sheet.text(count, left + 16, y + 43, KEY_CAP, colours.label, LEFT)
    disc(sheet, x, y, 15, WHITE)
    disc(sheet, x, y, 13, colours.done if stop.is_built else PLAN_LABEL)
    if stop.is_built:
        _tick(sheet, x, y, WHITE)
    else:
        sheet.text(str(number + 1), x, y, KEY_CAP, WHITE)
    sheet.button(x - 17, y - 17, 34, 34, f"stop {number}")


def _chosen_stop(sheet: Sheet, stop: Stop, number: int) -> None:
    colours, (x, y) = sheet.colours, stop.at
    width = sheet.fonts.width(stop.title, CHOSEN_NAME) + 26
    sheet.plate(x - width / 2, y + 25, width, 31, colours.accent_shade, cut=5)
    sheet.plate(x - width / 2, y + 21, width, 31, colours.accent, cut=5)
    sheet.text(stop.title, x, y + 37, CHOSEN_NAME, colours.on_accent)
    disc(sheet, x, y, 27, WHITE, 0.35)
    disc(sheet, x, y, 22, WHITE)
    disc(sheet, x, y, 19, colours.accent)
    if stop.is_built:
        _tick(sheet, x, y, colours.on_accent)
    else:
        sheet.text(str(number + 1), x, y, CHOSEN_NAME, colours.on_accent)


def _tick(sheet: Sheet, x: float, y: float, colour: Colour) -> None:
    sheet.shape([(x - 7.5, y + 0.5), (x - 5, y - 2), (x - 1.5, y + 1.5), (x - 1.5, y + 6.5)], colour, [1] * 4)
    sheet.shape([(x - 1.5, y + 1.5), (x + 5.5, y - 6), (x + 8, y - 3.5), (x - 1.5, y + 6.5)], colour, [1] * 4)
