"""Marks the text that a player reads, so that gettext can translate it.

A message is one whole sentence or label, with named places for what varies:

    _("Copied to {path}").format(path=path)
    ngettext("{count} game", "{count} games", count).format(count=count)

Translated text is only ever shown. It is never compared, saved or used as a key.
"""

from gettext import NullTranslations

# The language is one for the whole process, as it is in gettext's own functions.
_catalogue = NullTranslations()


def use_catalogue(catalogue: NullTranslations) -> None:
    """Translate with this catalogue from now on. Until one is given, every message stays in English."""
    global _catalogue
    _catalogue = catalogue


def language() -> str:
    """Return the code of the language that is spoken, such as "pt_BR"."""
    return _catalogue.info().get("language", "en")


def _(message: str) -> str:
    # In a catalogue the empty message stands for the header, which must never be shown.
    return _catalogue.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate a word that has several meanings, such as "Back", in the one that `context` names."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message in a table that is built at import. Pass it through `_` where it is shown."""
    return message
