"""Finds every message that the window can show, and brings the .po files up to date with them.

Run `python -m release.messages`. A language that is named in names.toml but has no file gets an empty one.
"""

import ast
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import polib

from blockwell.store.languages import ENGLISH, language_names

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "config" / "languages"
TEXT_KEYS = ("title", "about", "hint", "lesson")
NAMING_TABLES = ("grades", "swatches")
"""In these tables of config/, the keys are what is shown."""


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str | None = None


def all_messages() -> dict[Message, str]:
    """Return each message, with the first file in which it stands."""
    found: dict[Message, str] = {}
    for path in [*sorted(ROOT.glob("blockwell/**/*.py")), *sorted(ROOT.glob("config/**/*.toml"))]:
        text = path.read_text(encoding="utf-8")
        for message in _in_code(text) if path.suffix == ".py" else _in_table(tomllib.loads(text)):
            if message.text:
                found.setdefault(message, path.relative_to(ROOT).as_posix())
    # A catalogue cannot hold one text both with and without a plural, and the first serves for both.
    with_plurals = {message._replace(plural="") for message in found if message.plural}
    return {message: place for message, place in found.items() if message not in with_plurals}


def message_of(entry: polib.POEntry) -> Message:
    return Message(entry.msgid, entry.msgid_plural, entry.msgctxt)


def _in_code(source: str) -> Iterator[Message]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        match getattr(call.func, "id", ""), [getattr(argument, "value", None) for argument in call.args]:
            case "_" | "N_", [str(text)]:
                yield Message(text)
            case "ngettext", [str(text), str(plural), _]:
                yield Message(text, plural)
            case "pgettext", [str(context), str(text)]:
                yield Message(text, context=context)


def _in_table(table: dict[str, Any]) -> Iterator[Message]:
    for key, value in table.items():
        if key in TEXT_KEYS and isinstance(value, str):
            yield Message(value)
        elif key in NAMING_TABLES:
            yield from map(Message, value)
        else:
            for inner in value if isinstance(value, list) else [value]:
                if isinstance(inner, dict):
                    yield from _in_table(inner)


def update(language: str) -> None:
    """Keep the translations that still apply, add the new messages, and drop those that are gone."""
    path = FOLDER / f"{language}.po"
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    known = {message_of(entry): entry for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header = old.header
    new.metadata = old.metadata or {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    for message, place in all_messages().items():
        forms = {0: ""} if message.plural else {}
        empty = polib.POEntry(
            msgid=message.text, msgid_plural=message.plural, msgctxt=message.context, msgstr_plural=forms
        )
        entry = known.get(message, empty)
        entry.occurrences = [(place, "")]
        new.append(entry)
    new.save(str(path))
    print(f"{path.name}: {len(new.untranslated_entries())} to translate")


if __name__ == "__main__":
    for code in language_names():
        if code != ENGLISH:
            update(code)
