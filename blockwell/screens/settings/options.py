"""The settings that a row can step through, in a player's words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from blockwell.app.app import App
from blockwell.formats.settings import WindowSize
from blockwell.screens.common.game_picker import next_of
from blockwell.ui.kit.widgets import Row

SWITCH = (False, True)


class Option(NamedTuple):
    place: str
    says: str
    help: str
    values: Sequence[Any] = SWITCH
    unit: str = ""
    names: Mapping[Any, str] = {}

    def row(self, app: App) -> Row:
        table, key = self.place.split(".")
        value = app.settings.get(table, key)
        if isinstance(value, bool):
            shown = "On" if value else "Off"
        else:
            shown = self.names.get(value, f"{value}{self.unit}".capitalize())
        return Row(
            self.says,
            value=shown,
            help=self.help,
            step=lambda way: app.change(table, key, self._next(value, way)),
        )

    def _next(self, value: Any, way: int) -> Any:
        """Numbers stop at their ends. One set by hand goes to the nearest step that way."""
        if isinstance(value, bool | str):
            return next_of(self.values, value, way)
        beyond = [each for each in self.values if (each - value) * way > 0]
        return min(beyond, key=lambda each: abs(each - value), default=value)


_TICKS = [round(ticks * 1000 / 60) for ticks in range(21)]
_PERCENT = range(0, 101, 10)

HANDLING = (
    Option(
        "handling.das_ms",
        "Repeat delay",
        "DAS: how long you hold a direction before the piece slides.",
        _TICKS,
        " ms",
    ),
    Option(
        "handling.arr_ms",
        "Repeat time",
        "ARR: the time between steps of a slide.",
        (0, 5, 8, 12, 17, 25, 33, 42, 50, 67, 83, 100),
        " ms",
        {0: "Instant"},
    ),
    Option(
        "handling.sdf",
        "Soft drop",
        "SDF: how many times faster the piece falls, in modern.",
        (0, 2, 5, 10, 15, 20, 30, 40),
        "x",
        {0: "Instant"},
    ),
    Option(
        "handling.dcd_ms",
        "Slide pause",
        "DCD: a slide waits this long after a turn or a new piece.",
        _TICKS[:13],
        " ms",
    ),
    Option("handling.cancel_das", "Recharge", "After a change of direction, the repeat delay starts again."),
    Option(
        "handling.drop_guard_ms",
        "Drop guard",
        "Hard drop is ignored this long after a piece locks by itself.",
        range(0, 251, 25),
        " ms",
    ),
    Option("handling.ihs", "Early hold", "IHS: a hold key that is down swaps the next piece as it comes."),
    Option("handling.irs", "Early turn", "IRS: a turn key that is down turns the next piece as it comes."),
)
VIDEO = (
    Option("video.fullscreen", "Full screen", ""),
    Option("video.size", "Window size", "You can also drag the window's edge.", get_args(WindowSize)),
    Option("video.vsync", "Vertical sync", "Off shows each key sooner, but the picture may tear."),
    Option(
        "video.frame_cap",
        "Frame cap",
        "The game runs at the same speed whatever this is.",
        (0, 30, 60, 120, 144, 240, 360),
        "",
        {0: "Auto"},
    ),
    Option(
        "video.quality",
        "Quality",
        "Low has a plain sky behind the well. High keeps the valley sharp as you move.",
        ("low", "medium", "high"),
    ),
    Option(
        "video.camera",
        "Camera",
        "",
        ("straight", "angled"),
        names={"straight": "Straight on", "angled": "At an angle"},
    ),
    Option(
        "video.pit_camera",
        "Pit camera",
        "",
        ("shaft", "side"),
        names={"shaft": "Down the shaft", "side": "From the side"},
    ),
    Option("video.ghost", "Ghost", "The outline of where the piece will land."),
    Option("video.grid", "Grid", ""),
    Option(
        "video.previews",
        "Previews",
        "At most this many of the coming pieces.",
        range(8),
        names={0: "None", 7: "All"},
    ),
    Option("video.dip", "Well dips", "The well gives a little under a hard drop."),
)
AUDIO = (
    Option("audio.effects", "Effects", "", _PERCENT, "%"),
    Option("audio.music", "Music", "", _PERCENT, "%"),
    Option("audio.muted", "Mute", ""),
)
ACCESS = (
    Option("access.marks", "Carved marks", "Each piece has its own mark as well as its colour."),
    Option("access.high_contrast", "High contrast", "A black well, white text and a dimmed valley."),
    Option("access.reduced_motion", "Less motion", "No swinging camera, flashes, trails or dust."),
    Option("access.large_text", "Larger text", ""),
    Option(
        "access.dead_zone",
        "Dead zone",
        "How far a gamepad's stick must move to count.",
        range(25, 91, 5),
        "%",
    ),
)
