"""`blockwell replay --clip`."""

import argparse
import math
import sys
from collections.abc import Iterator
from contextlib import closing
from typing import TypeVar

from blockwell.cli.progress import progress_bar
from blockwell.errors import InputError, inside
from blockwell.formats.replay import Replay
from blockwell.host.clips import LONGEST_SECONDS, PROGRESS_LINE, SUFFIXES
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.store.config import load_config
from blockwell.store.files import trying_to
from blockwell.store.profile import Profile
from blockwell.store.safe_file import write_atomically

T = TypeVar("T")


def make_clip(arguments: argparse.Namespace, replay: Replay, seat: int) -> None:
    from blockwell.formats import clip  # loads Pillow
    from blockwell.screens.filming import film  # loads Panda3D

    path = arguments.clip
    if path.suffix.lower() not in SUFFIXES:
        raise InputError("--clip", f"the file's name must end in {' or '.join(SUFFIXES)}")
    first, last = _span(arguments, replay.timelines[seat].length)
    frames = range(first, last, clip.TICKS_A_PICTURE)
    # A folder that cannot be made is refused now, and not after all the drawing.
    with inside(str(path)), trying_to("written"):
        path.parent.mkdir(parents=True, exist_ok=True)
    config = load_config()
    with (
        closing(Profile(arguments.folder, config.settings)) as profile,
        closing(film(replay, seat, frames, config, profile)) as pictures,
    ):
        counted = _with_progress(pictures, len(frames))
        if path.suffix.lower() == ".gif":
            theme = config.theme
            colours = [look.colour for look in theme.pieces.values()]
            colours += [theme.colours.grey_block, theme.colours.accent, theme.colours.threat]
            raw = clip.as_gif(counted, colours)
        else:
            raw = clip.as_webp(counted, len(frames))
    write_atomically(path, raw)


def _span(arguments: argparse.Namespace, length: int) -> tuple[int, int]:
    """Return the clip's first frame, and the one after its last."""
    start, end, seconds = arguments.start or 0, arguments.end, length / TICKS_PER_SECOND
    if not 0 <= start < seconds:
        raise InputError("--from", f"must be within the replay, which lasts {seconds:.2f} seconds")
    if end is None:
        end = min(seconds, start + LONGEST_SECONDS)
        if end < seconds:
            print(f"blockwell: the clip stops at {end:g} seconds, since it can be no longer", file=sys.stderr)
    if not end > start:
        raise InputError("--to", "must be later than --from")
    end = min(end, seconds)
    if end - start > LONGEST_SECONDS:
        raise InputError("--to", f"a clip can last at most {LONGEST_SECONDS} seconds")
    first = math.floor(start * TICKS_PER_SECOND)
    return first, max(round(end * TICKS_PER_SECOND), first + 1)


def _with_progress(pictures: Iterator[T], count: int) -> Iterator[T]:
    """Show a bar on a terminal. Anything else, such as the game's window, gets a line now and then."""
    with progress_bar(count, "pictures") as bar:
        for done, picture in enumerate(pictures, 1):
            bar.update()
            if bar.disable and done * 20 // count > (done - 1) * 20 // count:
                print(PROGRESS_LINE.format(percent=done * 100 // count), file=sys.stderr, flush=True)
            yield picture
