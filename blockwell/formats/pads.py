"""pads.json, which holds what the player has taught the game about their gamepads."""

from collections.abc import Mapping

from msgspec import Struct

from blockwell.formats.json_file import decode_json, encode_json
from blockwell.formats.keys import PAD_BUTTONS
from blockwell.formats.typed import Word, choose

Layout = Mapping[str, str]
"""Which of the game's buttons each of a device's own controls stands for."""


class PadsFile(Struct, frozen=True):
    pads: dict[str, dict[str, Word]]


def encode_pads(layouts: Mapping[str, Layout]) -> bytes:
    return encode_json(PadsFile({model: dict(layout) for model, layout in layouts.items()}))


def decode_pads(raw: bytes) -> Mapping[str, Layout]:
    return {
        model: {
            control: choose(button, PAD_BUTTONS, "key", f"pads.{model}.{control}")
            for control, button in layout.items()
        }
        for model, layout in decode_json(raw, PadsFile).pads.items()
    }
