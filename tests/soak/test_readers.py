"""Mutated files: either they are read, and can then be used, or the one clear error comes out."""

import gzip
import json
import re
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from blockwell.errors import InputError
from blockwell.formats import diagrams, fumen, messages, replay, saves
from blockwell.formats import valleys as valley_files
from blockwell.formats.game_code import read_code, write_code
from blockwell.formats.history import decode_histories
from blockwell.formats.journey import decode_progress
from blockwell.formats.mode import parse_mode
from blockwell.formats.ruleset import parse_ruleset
from blockwell.formats.settings import parse_settings, rewrite_settings
from blockwell.formats.text import decode
from blockwell.host.codes import described, game_of
from blockwell.net.round_copy import RoundCopy
from blockwell.play.match import Match
from blockwell.rules.game import Game
from blockwell.script.case import parse_case
from blockwell.script.finder import Finder
from blockwell.script.reading import parse_json
from blockwell.script.runner import run_case
from blockwell.store import languages
from blockwell.valley.world import ValleyId
from tests.helpers import CONFIG, play, ruleset, send
from tests.net.simulated import Net
from tests.net.test_agreement import quick_fight
from tests.soak import sized

SAMPLES = Path(__file__).parents[1] / "samples"
FINDER = Finder(SAMPLES)
ODD = [
    b"0",
    b"-1",
    b"2",
    b"7",
    b"40",
    b"9" * 30,
    b"1e999",
    b"null",
    b"true",
    b"[]",
    b"[[]]",
    b"{}",
    b'""',
    b'"\\ud800"',
]
ODD += [b"\x00", b"\xff", b"\n", b"/", b"#", b"@", "\u0663".encode(), b"hold", b"pit", b"X"]
FUMEN = (SAMPLES / "fumen-115.txt").read_bytes()
CATALOGUE = b"""msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "{count} game"
msgid_plural "{count} games"
msgstr[0] "{count} Spiel"
msgstr[1] "{count} Spiele"
"""
PIT_CASE = {
    "rules": "pit",
    "size": "3x3x6",
    "steps": [
        {"state": {"stack": ["#../.../..."], "cells": [[0, 3, 0]], "queue": ["L4"]}},
        {"tap": "tip_left"},
    ],
}
FUMEN_CASE = {"steps": [{"state": {"fumen": FUMEN.decode(), "page": 2}}, {"wait": 40}], "trace": ["cells"]}


def mutated(raw, chance):
    for _ in range(chance.choice([1, 1, 2, 4])):
        words = list(re.finditer(rb'"[^"\n]{0,12}"|\w+|.', raw, re.S))
        start, end = chance.choice(words).span() if words else (0, 0)
        others = [
            chance.choice(ODD),
            chance.choice(words)[0] if words else b"",
            b"",
            bytes([chance.randrange(32, 127)]),
        ]
        if chance.random() < 0.3:
            start = chance.randint(start, max(end - 1, start))
            end = start + 1
        raw = raw[:start] + chance.choice(others) + raw[end:] * (chance.random() > 0.03)
    return raw


def read_ruleset(raw):
    rules = parse_ruleset(decode(raw), "mine")
    play(Game(rules), " 3 ".join([*rules.actions] * 2))


def read_mode(raw):
    send(Match(parse_mode(decode(raw), "mine").setup(ruleset("modern"), 0)), "hold 3 hard_drop*3")


def read_replay(raw):
    for timeline in replay.read_replay(raw).timelines:
        timeline.seek(timeline.piece_before())
        timeline.taken_over()


def read_fumen(raw):
    pages = fumen.read_fumen(decode(raw))
    play(
        Game(ruleset("modern"), position=diagrams.position_on(pages, len(pages) - 1, ruleset("modern"))),
        "hard_drop",
    )


def read_script(raw):
    json.dumps(run_case(parse_case(parse_json(decode(raw)), "case", FINDER), CONFIG.bot, print))


def read_settings(raw):
    parse_settings(decode(raw), CONFIG.settings, str)
    rewrite_settings(decode(raw), {("audio", "music"): 10, ("pit_keys", "hold"): ("c",)})


def read_catalogue(raw):
    with TemporaryDirectory() as folder:
        Path(folder, "x.po").write_bytes(raw)
        catalogue = languages.read_catalogue(Path(folder, "x.po"))
    catalogue.ngettext("{count} game", "{count} games", 5).format(count=5)


def read_round(raw):
    """The messages of a round, as a server sends them to a watcher."""
    start, *feeds = map(messages.read_from_a_server, raw.split(b"\n"))
    if isinstance(start, messages.Start):
        copy = RoundCopy(start, 0, 0)
        for feed in feeds:
            if isinstance(feed, messages.Feed):
                copy.take_in(feed, 0)
        copy.finish_early()


def a_round():
    net = Net()
    net.start(net.join(bot=("keen", 6)), net.join(), game=quick_fight(1))
    net.wait(5)
    return "\n".join(net.hub.rooms["room"].round.log).encode()


def sample(name):
    raw = (SAMPLES / name).read_bytes()
    return gzip.decompress(raw) if name.endswith(".replay") else raw


READERS = {
    "ruleset": (read_ruleset, sample("ruleset-1.toml")),
    "pit ruleset": (read_ruleset, sample("pit-ruleset-1.toml")),
    **{
        name: (read_replay, sample(f"replays-1/{name}.replay"))
        for name in ("practice", "study", "pit", "match")
    },
    "packed replay": (read_replay, (SAMPLES / "replays-1" / "practice.replay").read_bytes()),
    "mode": (read_mode, sample("player-2/modes/corner.toml")),
    "drill's replay": (read_replay, sample("replays-2/drill.replay")),
    "progress": (decode_histories, sample("player-2/progress.json")),
    "journey": (decode_progress, sample("player-2/journey.json")),
    "three bots' replay": (read_replay, sample("replays-2/three-bots.replay")),
    "code": (
        lambda raw: game_of(read_code(decode(raw)), CONFIG),
        write_code(described(quick_fight(1))).encode(),
    ),
    "catalogue": (read_catalogue, CATALOGUE),
    "round": (read_round, a_round()),
    "fumen": (read_fumen, FUMEN),
    "pit script": (read_script, json.dumps(PIT_CASE).encode()),
    "fumen script": (read_script, json.dumps(FUMEN_CASE).encode()),
    "valley": (
        lambda raw: valley_files.decode_valley(raw, ValleyId(7, True)),
        sample("player-1/valleys/plain-7.json"),
    ),
    "records": (saves.decode_records, sample("player-1/records.json")),
    "settings": (read_settings, sample("player-1/settings.toml")),
}


@pytest.mark.parametrize("kind", READERS)
def test_only_the_clear_error_ever_comes_out(kind):
    (read, raw), chance, refusals = READERS[kind], Random(kind), []
    read(raw)
    for _ in range(sized(120, 10_000)):
        try:
            read(mutated(raw, chance))
        except InputError as error:
            refusals.append(str(error))
    assert refusals and all(text.isprintable() and len(text) < 1000 for text in refusals)
