"""The languages that the window can speak, and which one the system prefers."""

import locale
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from msgspec import Struct

from blockwell import i18n
from blockwell.errors import InputError, inside
from blockwell.formats.typed import convert, fold
from blockwell.paths import resource
from blockwell.store.config import opened_config
from blockwell.store.files import KIB, read_text

ENGLISH = "en"
LARGEST_FILE = 2048 * KIB


class _NamesFile(Struct, frozen=True):
    names: dict[str, str]


@cache
def language_names() -> Mapping[str, str]:
    """Return each language's code, with its own name for itself."""
    with opened_config("languages/names.toml") as data:
        return convert(data, _NamesFile).names


def language_for(setting: str) -> str:
    """Return the language that a setting names or, if it names none that we have, the system's."""
    codes = list(language_names())
    for wanted in [setting, *_system_languages()]:
        language, *region = re.split("[-_]", re.split("[.@]", fold(wanted))[0])
        alike = [code for code in codes if code.partition("_")[0] == language]
        if alike:
            return next((code for code in alike if code.lower().partition("_")[2] in region), alike[0])
    return ENGLISH


def speak(setting: str) -> None:
    """Translate every message from now on. A broken file raises InputError, and changes nothing."""
    language = language_for(setting)
    path = resource("config", "languages", f"{language}.po")
    i18n.use_catalogue(NullTranslations() if language == ENGLISH else read_catalogue(path))


def read_catalogue(path: Path) -> GNUTranslations:
    import polib

    with inside(str(path)):
        text = read_text(path, LARGEST_FILE)
        try:
            # The line break keeps polib from taking a short text for the name of a file.
            entries = polib.pofile(f"{text}\n", encoding="utf-8")
        except (OSError, ValueError) as error:
            raise InputError(str(error)) from None
        for entry in entries.translated_entries():
            wanted = places_in(entry.msgid) | places_in(entry.msgid_plural)
            for translation in entry.msgstr_plural.values() or [entry.msgstr]:
                if strange := places_in(translation) - wanted:
                    raise InputError(f"line {entry.linenum}", f"{min(strange)} is not in the English message")
        entries.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        try:
            catalogue = GNUTranslations(BytesIO(entries.to_binary()))
            for count in range(200):  # A formula that fails must do so now, and not in play.
                catalogue.ngettext("", "", count)
        except (ValueError, IndexError, SyntaxError, ArithmeticError) as error:
            raise InputError("Plural-Forms", str(error)) from None
    return catalogue


def places_in(message: str) -> set[str]:
    """Return the places that are filled in, such as {count:,}, and any brace that stands alone."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", message))


def _system_languages() -> list[str]:
    """Return the player's languages, the preferred one first."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = [each for name in names for each in os.environ.get(name, "").split(":")]
    if sys.platform == "win32":
        import ctypes

        wanted.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, KeyError):
            preferences = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
            wanted += plistlib.loads(preferences.read_bytes())["AppleLanguages"]
    return wanted
