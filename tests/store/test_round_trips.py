"""No writer makes a file that its own reader refuses. Each kind of file is tried at and past its limits."""

from collections import Counter
from contextlib import closing, suppress
from functools import partial

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec import structs

from blockwell.errors import InputError
from blockwell.formats import replay, replay_entries, replay_writer, saves
from blockwell.formats import valleys as valley_files
from blockwell.formats.fumen import FumenPage
from blockwell.formats.ruleset import MAX_CHARACTERS, parse_ruleset
from blockwell.play.entries import Countdown, Incoming, Press, Release, Stall
from blockwell.play.match import Match
from blockwell.play.records import Record
from blockwell.play.setup import MOST_SEATS, Seat
from blockwell.rules.actions import Action
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from blockwell.store import settings as settings_store
from blockwell.store.crashes import CrashLogs
from blockwell.store.play_order import MOST_NAMES
from blockwell.store.records import RecordStore
from blockwell.store.rulesets import copy_ruleset, load_ruleset
from blockwell.store.safe_file import SafeFile
from blockwell.store.settings import SettingsFile
from blockwell.store.valleys import ValleyStore
from blockwell.valley.blocks import EARNED, Block
from blockwell.valley.landscape import SIZE
from blockwell.valley.terrain import PLAIN_SIZE
from blockwell.valley.world import Valley, ValleyId
from tests.helpers import CONFIG, enter, ruleset, setup_of, timeline_of

few = settings(max_examples=20)

COUNTS = st.sampled_from([0, 999, 1000, 10**15, 10**18, 10**18 + 1, 2**64, 10**30, 10**400]) | st.integers(0)
SEEDS = st.sampled_from([0, 2**32 - 1, 2**32, -1]) | st.integers()
LETTERS = st.sampled_from('a "\\\n\0\x1a\x7f\xe9\ufeff\udc80\U0001f9f1')
TEXT = st.text(LETTERS, max_size=5) | st.builds(str.__mul__, LETTERS, st.sampled_from([255, 300, 301]))
SOME_RECORD = Record("endless", "modern", "", False, "", 1, 1, 1, 1, 1)


@pytest.fixture(scope="module")
def new_folder(tmp_path_factory):
    return partial(tmp_path_factory.mktemp, "player")


def saved_and_loaded(folder, encode, decode, value, **more):
    def file():
        return SafeFile(folder / "file.json", encode, decode, pytest.fail, **more)

    file().update(lambda before: value)
    return file().load()


@given(COUNTS, COUNTS, TEXT, st.none() | st.integers(0, 2**32 - 1))
@example(10**18 + 1, 1, "overflow", None)
def test_a_record_is_saved_or_else_told_of_and_the_others_stay(new_folder, score, ticks, rules, seed):
    folder, told = new_folder(), []
    store = RecordStore(folder, told.append)
    store.add(SOME_RECORD)
    record = Record("ultra", rules, "", False, "", score, ticks, 1, 1, 1, (ticks,), seed=seed)
    store.add(record)
    store.add(SOME_RECORD)
    can_be_saved = len(rules) <= 300 and ticks <= 10**18
    wanted = [structs.replace(record, score=min(score, 10**30))] if can_be_saved else []
    assert RecordStore(folder, pytest.fail).records == [SOME_RECORD, *wanted, SOME_RECORD]
    assert bool(told) != can_be_saved


def test_records_may_grow_past_4_mib(tmp_path):
    games = [structs.replace(SOME_RECORD, rules=f"{n:\u9f8d>255}", when="\u9f8d" * 300) for n in range(1300)]
    (tmp_path / "records.json").write_bytes(saves.encode_records(games))
    RecordStore(tmp_path, pytest.fail).add(SOME_RECORD)
    assert (tmp_path / "records.json").stat().st_size > 4 * 2**20
    assert RecordStore(tmp_path, pytest.fail).records == [*games, SOME_RECORD]


@few
@given(st.integers(-2, 2))
def test_a_file_that_would_be_too_large_leaves_the_last_one_standing(new_folder, room):
    folder, names = new_folder(), ["a" * 100]
    limit = len(saves.encode_order(names)) + room
    save = partial(saved_and_loaded, folder, saves.encode_order, saves.decode_order, limit=limit)
    save(["old"])
    with suppress(InputError):
        save(names)
    assert saves.decode_order((folder / "file.json").read_bytes()) == (names if room >= 0 else ["old"])


@few
@given(st.lists(st.tuples(st.sampled_from(sorted(EARNED.values())), COUNTS), max_size=4))
def test_any_stock_is_read_back(new_folder, earnings):
    folder, wanted = new_folder(), Counter()
    for block, count in earnings:
        with closing(ValleyStore(folder)) as valleys:
            valleys.earn(Counter({block: count}))
        wanted[block] = min(wanted[block] + count, 10**18)
    valleys = ValleyStore(folder)
    assert (valleys.stock.earned, list(valleys.messages)) == (+wanted, [])


@few
@given(SEEDS, st.booleans(), COUNTS, st.integers(0, 99))
def test_any_valley_and_home_are_read_back(new_folder, seed, plain, edits, noise):
    name = ValleyId.of(seed, plain)
    # Noise is what packs worst, so this is the largest file that a valley can make.
    blocks = np.random.default_rng(noise).integers(0, max(Block) + 1, PLAIN_SIZE if plain else SIZE, np.uint8)
    blocks[:, 0] = Block.STONE
    decode = partial(valley_files.decode_valley, name=name)
    loaded = saved_and_loaded(
        new_folder(), valley_files.encode_valley, decode, Valley(name, blocks, edits, edits)
    )
    assert (loaded.blocks == blocks).all() and loaded.dug == loaded.placed == min(edits, 10**18)
    assert (
        saved_and_loaded(new_folder(), valley_files.encode_home, valley_files.decode_home, name).seed
        == name.seed
    )


@settings(max_examples=8)
@given(LETTERS)
def test_the_longest_order_of_play_is_read_back(new_folder, letter):
    names = [letter * 255] * MOST_NAMES
    assert saved_and_loaded(new_folder(), saves.encode_order, saves.decode_order, names) == names


@given(
    st.tuples(st.just("game"), st.just("rules"), TEXT)
    | st.tuples(st.just("handling"), st.just("das_ms"), st.sampled_from([-1, 0, 10_000, 10_001, 10**400]))
    | st.tuples(
        st.just("keys"), st.just("hold"), st.tuples(st.sampled_from(["c", "lshift"]) | TEXT.map("?{}".format))
    )
)
def test_a_setting_is_saved_or_else_told_of_and_the_others_stay(new_folder, change):
    folder, told = new_folder(), []
    file = SettingsFile(folder, CONFIG.settings, told.append)
    file.change(*change)
    file.change("audio", "music", 7)
    wanted = CONFIG.settings.with_value("audio", "music", 7) if told else file.now
    assert SettingsFile(folder, CONFIG.settings, pytest.fail).now == wanted


@pytest.mark.parametrize(("letter", "room"), [("a", 0), ("a", 100), ("\xe9", 100)])
def test_settings_at_their_size_limit_stay_readable(tmp_path, letter, room):
    text = "format = 1\n[audio]\nmusic = 7\n#".ljust(settings_store.MAX_BYTES - room, letter)
    (tmp_path / "settings.toml").write_bytes(text.encode("cp1252"))
    told = []
    SettingsFile(tmp_path, CONFIG.settings, told.append).change("audio", "effects", 3)
    audio = SettingsFile(tmp_path, CONFIG.settings, pytest.fail).now.audio
    fits = (letter, room) == ("a", 100)
    assert (audio.music, audio.effects == 3, not told) == (7, fits, fits)


ENTRIES = st.one_of(
    st.builds(Press, st.sampled_from(Action)),
    st.builds(Release, st.sampled_from(Action)),
    st.builds(Stall, COUNTS),
    st.builds(Countdown, st.integers(0, 3)),
    st.builds(Incoming, st.sampled_from([0, 999, 1000])),
    st.builds(Handling, das_ms=st.sampled_from([0, 10_000, 10_001])),
    st.builds(Position, queue=st.sampled_from([("T",), ("T",) * 10_000, ("T",) * 10_001]), score=COUNTS),
)


@given(SEEDS, TEXT, st.integers(1, MOST_SEATS), st.booleans(), st.booleans())
def test_a_replay_of_any_seed_and_players_is_read_back(seed, name, players, finished, is_seed_chosen):
    setup = setup_of("versus" if players > 1 else "sprint", seed=seed)
    match = Match(structs.replace(setup, seats=(Seat(name),) * players))
    match.send(0, Press(Action.HARD_DROP))
    raw = replay_writer.pack(replay_writer.ReplayWriter(match.timelines, "", is_seed_chosen).text(finished))
    read = replay.read_replay(raw)
    assert (read.mismatch, read.is_seed_chosen) == (None, is_seed_chosen and not finished)
    assert replay.read_summary(raw[: replay.FIRST_LINE_BYTES]) == read.summary


@given(st.lists(ENTRIES, max_size=3), TEXT)
def test_a_replay_of_any_entries_is_read_back_or_is_not_written(entries, comment):
    timeline = timeline_of("practice")
    for entry in entries:
        timeline.add(entry)
    study = replay.PracticeState([FumenPage(comment=comment)])
    try:
        text = replay_writer.ReplayWriter([timeline], "").text(False, practice=study)
    except InputError as error:
        assert entries and str(error).startswith("cannot be saved")
    else:
        assert replay.read_replay(replay_writer.pack(text)).mismatch is None


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_WORDS", "MAX_CHANGES", "MAX_FRAMES"])
def test_a_replay_is_read_back_right_up_to_each_limit_on_its_length(monkeypatch, limit):
    timeline = timeline_of("zen")
    writer = replay_writer.ReplayWriter([timeline], "")
    # The limit is brought near, for reader and writer alike, since a real one takes hours to reach.
    near = {"MAX_BYTES": len(writer.text(False)) + 900, "MAX_WORDS": 30, "MAX_CHANGES": 5, "MAX_FRAMES": 5}
    for module in (replay, replay_entries, replay_writer):
        monkeypatch.setattr(module, limit, near[limit], raising=False)
    written = 0
    with pytest.raises(InputError, match="too long for a replay"):
        for written in range(20):
            timeline.add(Handling(das_ms=written))
            enter(timeline, "left 1")
            assert replay.read_replay(writer.text(False).encode()).mismatch is None
    assert written >= 3


@pytest.mark.parametrize(("letter", "encoding"), [("\xe9", "cp1252"), ("\U0001f9f1", "utf-8")])
def test_the_largest_ruleset_can_be_copied_and_recorded(tmp_path, letter, encoding):
    start, filler = f"{ruleset('modern').source}#".encode(encoding), letter.encode(encoding)
    (tmp_path / "big.toml").write_bytes(start + filler * ((MAX_CHARACTERS - len(start)) // len(filler)))
    rules = load_ruleset(copy_ruleset(tmp_path / "big.toml", tmp_path))
    timeline = timeline_of(rules=parse_ruleset(rules.source, letter * 255))
    text = replay_writer.ReplayWriter([timeline], "").text(True)
    assert replay.read_replay(text.encode()).timelines[0].setup.ruleset.source == rules.source


@few
@given(TEXT | st.just("\nWindows fatal exception: code 0x8001010d"))
def test_the_log_of_any_error_is_found_again(new_folder, words):
    logs = CrashLogs(new_folder(), "1")
    assert logs.write(RuntimeError(words)) == logs.take_untold()
