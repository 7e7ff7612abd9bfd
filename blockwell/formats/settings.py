"""Reads and rewrites settings.toml. docs/settings.md describes every key."""

from collections.abc import Callable, Mapping, MutableMapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from blockwell.errors import InputError, inside
from blockwell.formats.colour import Colour
from blockwell.formats.keys import REBINDABLE, Bindings, key_names
from blockwell.formats.text import decode, parse_toml
from blockwell.formats.typed import choose, convert, fold
from blockwell.formats.version import contents
from blockwell.i18n import _
from blockwell.play.options import AttackPercent, MatchOptions, Patience, Raggedness, Travel, Wins
from blockwell.play.setup import MOST_SEATS, PiecesASecond
from blockwell.rules.handling import Handling
from blockwell.rules.ruleset import Level

FORMAT = 1

Percent = Annotated[int, Meta(ge=0, le=100)]
LONGEST_NAME = 16
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
WindowSize = Literal["auto", "960x540", "1280x720", "1600x900", "1920x1080", "2560x1440"]


class Video(Struct, frozen=True):
    fullscreen: bool
    size: WindowSize
    vsync: bool
    frame_cap: Annotated[int, Meta(ge=0, le=1000)]
    quality: Literal["auto", "low", "medium", "high"]
    camera: Literal["straight", "angled"]
    pit_camera: Literal["shaft", "side"]
    ghost: bool
    grid: bool
    previews: Annotated[int, Meta(ge=0, le=7)]
    dip: bool
    village: bool
    figures: bool
    colour_i: Colour | None = None
    colour_o: Colour | None = None
    colour_t: Colour | None = None
    colour_s: Colour | None = None
    colour_z: Colour | None = None
    colour_j: Colour | None = None
    colour_l: Colour | None = None


class Audio(Struct, frozen=True):
    effects: Percent
    music: Percent
    muted: bool


class Access(Struct, frozen=True):
    marks: bool
    high_contrast: bool
    reduced_motion: bool
    large_text: bool
    language: Annotated[str, Meta(max_length=20)]
    dead_zone: Annotated[int, Meta(ge=25, le=90)]


class LastGame(Struct, frozen=True):
    mode: str
    rules: str
    level: Level
    pit_mode: str
    pit_rules: str
    pit_level: Level
    pit_size: str
    rival: str
    retry_faults: bool
    taught: bool
    pit_taught: bool
    rival_pace: PiecesASecond | None = None
    """With None the bot plays at its strength's own pace."""


class Players(Struct, frozen=True):
    name: Name
    friend_name: Name
    friend_has_own_handling: bool


class MatchTerms(Struct, frozen=True):
    rules: str
    size: str
    first_to: Wins
    travel_ms: Travel
    ragged_percent: Raggedness
    rubble_after_seconds: Patience

    @property
    def options(self) -> MatchOptions:
        return MatchOptions(self.first_to, self.travel_ms, self.ragged_percent, self.rubble_after_seconds)


class NextMatch(MatchTerms, frozen=True):
    """What the Versus screen remembers, apart from the first rival."""

    more_bots: Annotated[tuple[str, ...], Meta(max_length=MOST_SEATS - 2)]
    attack_percents: Annotated[tuple[AttackPercent, ...], Meta(max_length=MOST_SEATS)]


class Online(MatchTerms, frozen=True):
    """The address that was last joined, and the game of a room that the player makes."""

    mode: str
    address: Annotated[str, Meta(max_length=300)]


class Settings(Struct, frozen=True):
    handling: Handling
    video: Video
    audio: Audio
    access: Access
    game: LastGame
    players: Players
    match: NextMatch
    online: Online
    friend_handling: Handling
    keys: Bindings = {}
    """This table and those below hold only the actions that the player has rebound."""
    pit_keys: Bindings = {}
    left_keys: Bindings = {}
    right_keys: Bindings = {}
    left_pit_keys: Bindings = {}
    right_pit_keys: Bindings = {}

    @property
    def handlings(self) -> tuple[Handling, Handling]:
        """The handling of the player, and that of a friend at the same machine."""
        return self.handling, self.friend_handling if self.players.friend_has_own_handling else self.handling

    def get(self, table: str, key: str) -> Any:
        return getattr(getattr(self, table), key)

    def with_value(self, table: str, key: str, value: Any) -> "Settings":
        """Return a copy with one value changed. In a table of keys, None restores the default."""
        if table in REBINDABLE:
            bindings = {**getattr(self, table), key: value}
            return structs.replace(
                self, **{table: {name: keys for name, keys in bindings.items() if keys is not None}}
            )
        return structs.replace(self, **{table: structs.replace(getattr(self, table), **{key: value})})


def parse_settings(text: str, defaults: Settings, complain: Callable[[InputError], None]) -> Settings:
    """Return the defaults with the file's values applied.

    A bad value is passed to `complain`, and it alone keeps its default. A file that cannot be read at all
    raises InputError.
    """
    settings = defaults
    for name, entries in _tables(text).items():
        try:
            table = choose(name, Settings.__struct_fields__, "table")
            entries = convert(entries, dict[str, Any], table)
        except InputError as error:
            complain(error)
            continue
        for key, value in entries.items():
            try:
                settings = settings.with_value(table, *_entry(defaults, table, key, value))
            except InputError as error:
                complain(error)
    return settings


def _tables(text: str) -> dict[str, Any]:
    # A file written by hand need not say its format.
    data = parse_toml(text)
    return contents(data if "format" in map(fold, data) else {"format": FORMAT, **data}, FORMAT)


def _entry(defaults: Settings, table: str, key: str, value: object) -> tuple[str, Any]:
    if table in REBINDABLE:
        action = choose(key, REBINDABLE[table], "action", table)
        given = convert([value] if isinstance(value, str) else value, tuple[str, ...], f"{table}.{action}")
        return action, tuple(name for each in given for name in key_names(each, f"{table}.{action}"))
    kinds = {field.name: field.type for field in structs.fields(getattr(defaults, table))}
    key = choose(key, kinds, "key", table)
    return key, convert(value, kinds[key], f"{table}.{key}")


def rewrite_settings(text: str, changes: Mapping[tuple[str, str], Any]) -> str:
    """Return the file's text with the changes made. A value of None takes its key out.

    Comments, order, letter case and unknown keys all stay as they were.
    """
    import tomlkit  # It takes 1 MB, and most launches change no setting.

    if "format" not in map(fold, parse_toml(text)):
        text = f"format = {FORMAT}\n{text}"
    _tables(text)
    try:
        document = tomlkit.parse(text)
    except tomlkit.exceptions.TOMLKitError as error:
        raise InputError(_("cannot be rewritten ({cause})").format(cause=error)) from None
    for (table, key), value in changes.items():
        entries: Any = document.setdefault(_as_spelt(document, table), tomlkit.table())
        if not isinstance(entries, MutableMapping):
            raise InputError(table, _("is not a table"))
        if value is None:
            entries.pop(_as_spelt(entries, key), None)
        elif isinstance(value, Colour):
            entries[_as_spelt(entries, key)] = value.code
        else:
            entries[_as_spelt(entries, key)] = list(value) if isinstance(value, tuple) else value
    rewritten = tomlkit.dumps(document)
    with inside(_("cannot be saved")):
        _tables(rewritten)
    return rewritten


def check_can_be_saved(settings: Settings, table: str, key: str, value: Any) -> None:
    """Raise InputError if the reader would refuse this value once it was written."""
    text = decode(rewrite_settings("", {(table, key): value}).encode())
    for name, written in _tables(text)[table].items():
        _entry(settings, table, name, written)


def _as_spelt(table: Mapping[str, Any], key: str) -> str:
    """Return the key as the file spells it. Of several spellings, the last counts, as it does in reading."""
    return next((spelt for spelt in reversed(list(table)) if fold(spelt) == key), key)
