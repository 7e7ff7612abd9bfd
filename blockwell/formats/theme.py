"""The colours, marks and daylight that config/theme.toml holds."""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from blockwell.errors import InputError
from blockwell.formats.colour import Colour
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Mark
from blockwell.rules.well import GREY
from blockwell.valley.blocks import EARNED, Block


class Colours(Struct, frozen=True):
    panel: Colour
    panel_floor: Colour
    grid: Colour
    spawn_rows: Colour
    limit_line: Colour
    rule: Colour
    text: Colour
    label: Colour
    accent: Colour
    accent_shade: Colour
    shadow: Colour
    scrim: Colour
    lane: Colour
    timber: Colour
    dark_timber: Colour
    grey_block: Colour
    strong: Colour
    on_accent: Colour
    cap: Colour
    done: Colour
    threat: Colour
    plan: Colour
    ribbon: Colour
    empty_star: Colour


class Look(Struct, frozen=True):
    colour: Colour
    mark: Mark


class Daylight(Struct, frozen=True):
    hour: int
    sky_top: Colour
    sky_middle: Colour
    horizon: Colour
    haze: Colour
    lake: Colour
    halo: Colour
    sun: Colour
    sun_strength: int
    ambient: Colour
    ambient_strength: int
    to_sun: tuple[int, int, int]
    to_disc: tuple[int, int, int]
    lanterns: int
    stars: int


class Theme(Struct, frozen=True):
    colours: Colours
    paper: dict[str, Colour]
    high_contrast: dict[str, Colour]
    high_contrast_paper: dict[str, Colour]
    pieces: dict[str, Look]
    swatches: dict[str, Colour]
    familiar: dict[str, str]
    valley: dict[str, Colour]
    daylight: Annotated[tuple[Daylight, ...], Meta(min_length=1, max_length=100)]

    def check(self) -> None:
        for table in ("paper", "high_contrast", "high_contrast_paper"):
            for name in getattr(self, table):
                if name not in Colours.__struct_fields__:
                    raise InputError(f"{table}.{name}", "is not one of the colours")
        for letter in EARNED:
            if letter != GREY and letter not in self.pieces:
                raise InputError(f"pieces.{letter}", "is missing")
        for letter in self.pieces:
            if self.familiar.get(letter) not in self.swatches:
                raise InputError(f"familiar.{letter}", "must name one of the swatches")
        for block in list(Block)[1:]:
            if block not in EARNED.values() and block.word not in self.valley:
                raise InputError(f"valley.{block.word}", "is missing")

    def block_colour(self, block: Block) -> Colour:
        letter = next((letter for letter, earned in EARNED.items() if earned is block), None)
        if letter is None:
            return self.valley[block.word]
        return self._colour_of(letter)

    def _colour_of(self, letter: str) -> Colour:
        return self.colours.grey_block if letter == GREY else self.pieces[letter].colour

    def block_palette(self) -> NDArray[np.uint8]:
        """Return the red, green and blue bytes of every block, indexed by its number."""
        colours = [(0, 0, 0), *map(self.block_colour, list(Block)[1:])]
        return np.asarray((np.array(colours) * 255).round(), np.uint8)

    def earned_for(self, colour: Colour) -> Block:
        """Return the block that a piece of this colour earns. A ruleset's own colour earns the nearest."""
        return EARNED[min(EARNED, key=lambda letter: math.dist(self._colour_of(letter), colour))]

    def looks(self, ruleset: Ruleset) -> dict[str, Look]:
        """Return the look of each letter that the well can hold. The theme fills any gaps in the ruleset."""
        stock = list(self.pieces.values())
        looks = {GREY: Look(self.colours.grey_block, "none")}
        strangers = 0
        for name, shape in ruleset.shapes.items():
            usual = self.pieces.get(name)
            if usual is None:
                # Pair a colour with another's mark, so that the piece looks like none of the usual ones.
                turn, place = divmod(strangers, len(stock))
                usual = Look(stock[place].colour, stock[(place + turn + 1) % len(stock)].mark)
                strangers += 1
            looks[name] = Look(
                Colour(*shape.colour) if shape.colour else usual.colour, shape.mark or usual.mark
            )
        return looks
