"""Valleys and models as files that go to, or come from, a friend or another program."""

from pathlib import Path

import platformdirs

from blockwell.errors import InputError, inside, plain
from blockwell.formats.glb import encode_glb
from blockwell.formats.theme import Theme
from blockwell.formats.valleys import LONGEST_TITLE, decode_valley, encode_valley
from blockwell.formats.vox import decode_vox, encode_vox
from blockwell.i18n import _
from blockwell.store import safe_file
from blockwell.store.files import MIB, read_bytes
from blockwell.valley.tools import Stamp
from blockwell.valley.world import Valley

MAX_VOX_BYTES = 16 * MIB


def export_valley(valley: Valley, path: Path, theme: Theme) -> None:
    """Write a valley in the format that the path ends in."""
    match path.suffix.lower():
        case ".valley":
            raw = encode_valley(valley)
        case ".vox":
            raw = encode_vox(valley.blocks, theme.block_palette())
        case ".glb":
            raw = encode_glb(valley, theme.block_palette())
        case _:
            raise InputError(str(path), _("must end in .valley, .vox or .glb"))
    safe_file.write_atomically(path, raw)


def load_model(path: Path, theme: Theme) -> Stamp:
    with inside(str(path)):
        blocks = decode_vox(read_bytes(path, MAX_VOX_BYTES), theme.block_palette())
    return Stamp(_title_from(path), blocks)


def load_valley_or_model(path: Path, theme: Theme) -> Valley | Stamp:
    if path.suffix.lower() == ".vox":
        return load_model(path, theme)
    with inside(str(path)):
        # A valley's own file from another player's folder is as good as one that was sent.
        if path.suffix.lower() not in (".valley", ".json"):
            raise InputError(_("must end in .valley or .vox"))
        raw = read_bytes(path, safe_file.MAX_BYTES)
        with inside(_("cannot be opened as a valley")):
            valley = decode_valley(raw)
    # With no name of its own, it would be called just what the player's valley of that seed is.
    valley.set_sign(valley.sign._replace(title=valley.sign.title or _title_from(path)))
    return valley


def _title_from(path: Path) -> str:
    return plain(path.stem)[:LONGEST_TITLE].strip()


def files_to_open(imports: Path) -> list[Path]:
    """Return the valleys and models in the folder for them, and then those among the downloads."""
    return [
        path
        for folder in (imports, platformdirs.user_downloads_path())
        for path in sorted(folder.glob("*"), key=lambda path: path.name.casefold())
        if path.suffix.lower() in (".valley", ".vox")
    ]
