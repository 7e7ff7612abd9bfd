"""The settings that a menu row can step through, with their labels and help."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, get_args

from msgspec import structs

from blockwell.app.app import App
from blockwell.formats.settings import WindowSize
from blockwell.formats.typed import convert
from blockwell.i18n import N_, _, ngettext, pgettext
from blockwell.rules.units import MILLISECOND, TICK, TICKS_PER_SECOND, nearest_ticks
from blockwell.screens.common.choices import next_of
from blockwell.ui.kit.widgets import Row

SWITCH = (False, True)


class Option(NamedTuple):
    """A setting and the values that its row offers. Its text is marked with `N_`, and translated by `row`."""

    place: str
    """The setting's table and key in settings.toml, such as "video.grid"."""
    says: str
    help: str
    values: Sequence[Any] = SWITCH
    with_unit: str = ""
    """The message that shows a value with its unit, such as "{value} ms", if it has a unit."""
    names: Mapping[Any, str] = {}
    """The words that are shown in place of certain values."""
    frames: Callable[[int], float] | None = None
    """For a time in milliseconds, this gives the number of frames that the game really uses."""
    highest: int | None = None
    """A value that stands for more than any number, as 0 does for an instant soft drop."""

    def in_table(self, table: str) -> "Option":
        return self._replace(place=f"{table}.{self.place.partition('.')[2]}")

    def row(self, app: App) -> Row:
        table, key = self.place.split(".")
        value = app.settings.get(table, key)
        return Row(
            _(self.says),
            value=self._label(value),
            help=_(self.help),
            step=lambda way: app.change(table, key, self._next(value, way)),
            set_number=None if isinstance(value, bool | str) else partial(self._set_typed, app),
        )

    def _set_typed(self, app: App, number: int) -> None:
        table, key = self.place.split(".")
        kinds = {field.name: field.type for field in structs.fields(getattr(app.settings, table))}
        app.change(table, key, convert(number, kinds[key], _(self.says)))

    def _label(self, value: Any) -> str:
        if isinstance(value, bool):
            return pgettext("setting", "On") if value else pgettext("setting", "Off")
        if value in self.names:
            return _(self.names[value])
        if self.frames:
            frames = self.frames(value)
            # A fraction takes the plural.
            count = 1 if round(frames, 1) == 1 else max(math.ceil(frames), 2)
            words = ngettext("{ms} ms, {frames:g} frame", "{ms} ms, {frames:g} frames", count)
            return words.format(ms=round(frames * 1000 / TICKS_PER_SECOND), frames=round(frames, 1))
        if self.with_unit:
            return _(self.with_unit).format(value=value)
        return str(value)

    def _next(self, value: Any, way: int) -> Any:
        """Return the value one step from `value`, where `way` is 1 or -1.

        Switches and words wrap round, but numbers stop at their ends. A number that was written in the file
        by hand goes to the nearest step in that direction.
        """
        if isinstance(value, bool | str):
            return next_of(self.values, value, way)
        beyond = [each for each in self.values if (self._size(each) - self._size(value)) * way > 0]
        return min(beyond, key=lambda each: self._size(each) * way, default=value)

    def _size(self, value: int) -> float:
        """Return what a number is worth to the game, so that a step always changes something."""
        if value == self.highest:
            return math.inf
        return self.frames(value) if self.frames else value


def _exact_frames(milliseconds: int) -> float:
    return milliseconds * MILLISECOND / TICK


def _frames_begun(milliseconds: int) -> int:
    return math.ceil(_exact_frames(milliseconds))


_WHOLE_TICKS_MS = [round(ticks * 1000 / 60) for ticks in range(21)]
_VOLUMES = range(0, 101, 10)
_PERCENT = N_("{value}%")

HANDLING = (
    Option(
        "handling.das_ms",
        N_("Repeat delay"),
        N_("DAS: how long you hold a direction before the piece slides."),
        _WHOLE_TICKS_MS,
        frames=nearest_ticks,
    ),
    Option(
        "handling.arr_ms",
        N_("Repeat time"),
        N_("ARR: the time between steps while a held key slides the piece."),
        (0, 5, 8, 12, 17, 25, 33, 42, 50, 67, 83, 100),
        names={0: N_("Instant")},
        frames=_exact_frames,
    ),
    Option(
        "handling.sdf",
        N_("Soft drop"),
        N_("SDF: how many times faster a soft drop makes the piece fall, under the modern rules."),
        (2, 5, 10, 15, 20, 30, 40, 0),
        N_("{value}x"),
        {0: N_("Instant")},
        highest=0,
    ),
    Option(
        "handling.dcd_ms",
        N_("Slide pause"),
        N_("DCD: a slide waits this long after a turn or a new piece."),
        _WHOLE_TICKS_MS[:13],
        frames=nearest_ticks,
    ),
    Option(
        "handling.cancel_das",
        N_("Restart the delay"),
        N_("When you change direction, the repeat delay (DAS) starts again."),
    ),
    Option(
        "handling.drop_guard_ms",
        N_("Drop guard"),
        N_("Hard drop is ignored this long after a piece locks by itself."),
        [ticks * 1000 // 60 for ticks in range(16)],
        frames=_frames_begun,
    ),
    Option(
        "handling.ihs",
        N_("Early hold"),
        N_("IHS: keep the hold key pressed, and a new piece is swapped as soon as it appears."),
    ),
    Option(
        "handling.irs",
        N_("Early turn"),
        N_("IRS: keep a turn key pressed, and a new piece is turned as soon as it appears."),
    ),
)
VIDEO = (
    Option("video.fullscreen", N_("Full screen"), ""),
    Option(
        "video.size",
        N_("Window size"),
        N_("You can also drag the window's edge."),
        get_args(WindowSize),
        names={"auto": N_("Auto")},
    ),
    Option(
        "video.vsync",
        N_("Vertical sync"),
        N_("With this off, each move shows sooner, but the picture may tear."),
    ),
    Option(
        "video.frame_cap",
        N_("Frame cap"),
        N_("The game runs at the same speed whatever this is."),
        (0, 30, 60, 120, 144, 240, 360),
        names={0: N_("Auto")},
    ),
    Option(
        "video.quality",
        N_("Quality"),
        N_("Low has a plain sky behind the well. High keeps the valley sharp as you move."),
        ("low", "medium", "high"),
        names={"auto": N_("Auto"), "low": N_("Low"), "medium": N_("Medium"), "high": N_("High")},
    ),
    Option(
        "video.camera",
        N_("Camera"),
        "",
        ("straight", "angled"),
        names={"straight": N_("Straight on"), "angled": N_("At an angle")},
    ),
    Option(
        "video.pit_camera",
        N_("Pit camera"),
        "",
        ("shaft", "side"),
        names={"shaft": N_("Down the shaft"), "side": N_("From the side")},
    ),
    Option("video.ghost", N_("Ghost"), N_("The ghost is an outline of where the piece will land.")),
    Option("video.grid", N_("Grid"), ""),
    Option(
        "video.previews",
        N_("Previews"),
        N_("At most this many of the coming pieces are shown."),
        range(8),
        names={0: N_("None"), 7: N_("All")},
    ),
    Option(
        "video.figures",
        N_("Live figures"),
        N_("Shows your speed, attack, digging, chains and split times as you play."),
    ),
    Option(
        "video.village",
        N_("Village in play"),
        N_("Blocks fly to the village, and things move in it. With this off, your rows still build it."),
    ),
    Option("video.dip", N_("Bounce on drop"), N_("The well bounces a little when you hard drop a piece.")),
)
AUDIO = (
    Option("audio.effects", N_("Effects"), "", _VOLUMES, _PERCENT),
    Option("audio.music", N_("Music"), "", _VOLUMES, _PERCENT),
    Option("audio.muted", N_("Mute"), ""),
)
ACCESS = (
    Option("access.marks", N_("Carved marks"), N_("Each piece has its own mark as well as its colour.")),
    Option("access.high_contrast", N_("High contrast"), N_("A black well, white text and a dimmed valley.")),
    Option("access.reduced_motion", N_("Less motion"), N_("No swinging camera, flashes, trails or dust.")),
    Option("access.large_text", N_("Larger text"), ""),
    Option(
        "access.dead_zone",
        N_("Dead zone"),
        N_("How far a gamepad's stick must move to count."),
        range(25, 91, 5),
        _PERCENT,
    ),
)
