"""Finds, loads and saves mode files, both the shipped ones and the player's."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from blockwell.errors import InputError, inside, plain
from blockwell.formats.mode import MAX_CHARACTERS, ModeFile, parse_mode
from blockwell.formats.ruleset import is_for_a_pit, parse_size, resized
from blockwell.formats.typed import choose, fold, show
from blockwell.i18n import _
from blockwell.paths import resource
from blockwell.rules.ruleset import Ruleset
from blockwell.store.files import file_stem, read_text, trying_to, unused_path
from blockwell.store.rulesets import load_ruleset, shipped_rulesets
from blockwell.store.safe_file import write_atomically


class ListedMode(NamedTuple):
    """A file in the player's folder, with either its mode or the reason that it did not load."""

    path: Path
    file: ModeFile | None
    error: str = ""


def shipped_mode_paths() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in resource("config", "modes").glob("*.toml")))


def shipped_modes() -> dict[str, ModeFile]:
    return {name: load_mode(path, is_shipped=True) for name, path in shipped_mode_paths().items()}


def load_mode(path: Path, is_shipped: bool = False) -> ModeFile:
    with inside(str(path)):
        return parse_mode(read_text(path, MAX_CHARACTERS), path.stem, path, is_shipped)


def find_mode(name_or_path: str, shipped: Mapping[str, ModeFile], *folders: Path) -> ModeFile:
    """Load a shipped mode by its name, or else a file, which is looked for in each of the folders."""
    if fold(name_or_path) in shipped:
        return shipped[fold(name_or_path)]
    for folder in folders:
        if path := _file_in(folder, name_or_path):
            return load_mode(path)
    path = Path(name_or_path)
    if path.suffix or len(path.parts) > 1:
        return load_mode(path)
    return shipped[choose(name_or_path, shipped, "mode")]


def rules_of(file: ModeFile, folder: Path = Path()) -> Ruleset | None:
    """Load the ruleset that a mode names, or return None if it leaves that to the player.

    `folder` is where a mode with no file of its own looks for a ruleset's.
    """
    name = file.table.rules
    if name is None:
        return None
    with inside(str(file.path or "")):
        with inside("rules"):
            shipped = shipped_rulesets()
            path = shipped.get(fold(name)) or _file_in(file.path.parent if file.path else folder, name)
            if path is None and PureWindowsPath(name).suffix:
                raise InputError(_("there is no file {name} beside this one").format(name=show(name)))
            ruleset = load_ruleset(path or choose(name, shipped, "ruleset"))
        return ruleset if file.table.size is None else resized(ruleset, parse_size(file.table.size))


def players_modes(folder: Path) -> list[ListedMode]:
    """List the modes in a folder. The rulesets that lie beside them are passed over."""
    listed = []
    for path in sorted(folder.glob("*"), key=lambda path: path.name.lower()):
        if path.suffix.lower() != ".toml" or path.name.startswith("."):
            continue
        try:
            listed.append(ListedMode(path, load_mode(path)))
        except InputError as error:
            if not _is_a_ruleset(path):
                listed.append(ListedMode(path, None, shortened(error, path)))
    return listed


def shortened(error: InputError, path: Path) -> str:
    """Return an error about a mode for a menu, which needs the file's name but not its folder."""
    return error.sentence.replace(plain(f"{path.parent}{os.sep}"), "")


def save_new_mode(text: str, title: str, folder: Path) -> Path:
    """Save a mode under a name, made from its title, that is not yet taken."""
    # No shipped mode's name begins with "my".
    path = unused_path(folder, file_stem(title, "my"), ".toml")
    write_atomically(path, text.encode())
    return path


def delete_mode(path: Path) -> None:
    with inside(str(path)), trying_to("deleted"):
        path.unlink(missing_ok=True)


def _is_a_ruleset(path: Path) -> bool:
    with suppress(InputError):
        return is_for_a_pit(read_text(path, MAX_CHARACTERS)) is not None
    return False


def _file_in(folder: Path, name: str) -> Path | None:
    """Find a file as Windows would, in any letter case and with either slash. ".toml" may be left out."""
    wanted = folder / name.strip().replace("\\", "/")
    # os.path.isfile, unlike pathlib's, never raises on a strange name.
    if os.path.isfile(wanted):  # noqa: PTH113
        return wanted
    names = (wanted.name.lower(), f"{wanted.name.lower()}.toml")
    with suppress(OSError, ValueError):
        for path in sorted(wanted.parent.iterdir()):
            if path.name.lower() in names and path.is_file():
                return path
    return None
