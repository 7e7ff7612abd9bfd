import gzip
import json
from pathlib import Path

import pytest

from blockwell.cli import main
from blockwell.formats.replay_writer import ReplayWriter, pack
from blockwell.play.records import Record
from blockwell.store import replays
from blockwell.store.profile import Profile
from tests.helpers import CONFIG, enter, timeline_of

SAMPLES = Path(__file__).parents[1] / "samples"


def text_of(finished=True, when="now"):
    timeline = timeline_of()
    enter(timeline, "left 7 hard_drop 400 right hard_drop 3")
    return ReplayWriter([timeline], when).text(finished)


TEXT = text_of()
PACKED = pack(TEXT)


def check(folder, raw, capsys):
    (folder / "game.replay").write_bytes(raw)
    status = main(["replay", "--check", str(folder / "game.replay")])
    assert (folder / "game.replay").read_bytes() == raw
    return status, capsys.readouterr()


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("**/*.replay")), ids=lambda path: path.stem)
def test_every_sample_still_plays_as_it_was_recorded(path):
    assert replays.load_replay(path).mismatch is None


def test_the_sample_of_suspended_practice_keeps_what_it_restarts_from():
    study = replays.load_replay(SAMPLES / "replays-1" / "study.replay").practice
    assert ([page.comment for page in study.pages], study.page, study.taken_over) == (
        ["One", "Two"],
        1,
        (47, 5),
    )


@pytest.mark.parametrize(
    "raw", [PACKED, TEXT.encode(), TEXT.replace("\n", "\r\n").encode("utf-16")], ids=range(3)
)
def test_a_replay_checks_packed_or_not(tmp_path, capsys, raw):
    status, said = check(tmp_path, raw, capsys)
    assert (status, json.loads(said.out)["tick"]) == (0, 410)


@pytest.mark.parametrize(
    ("old", "new", "tick"),
    [
        ('"seed":1', '"seed":2', 7),
        ("+right", "+left", 407),
        ("[1000, 793", "[900, 793", 300),
        ("-hard_drop 3 ", "-hard_drop 4 ", 411),
    ],
)
def test_one_that_no_longer_matches_gives_status_1_and_the_tick(tmp_path, capsys, old, new, tick):
    status, said = check(tmp_path, pack(TEXT.replace(old, new)), capsys)
    assert status == 1 and f"no longer matches at tick {tick}\n" in said.err


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "is not a Blockwell replay"),
        *((PACKED[:length], "cut short") for length in (5, len(PACKED) // 2, len(PACKED) - 1)),
        (TEXT.encode()[:-9], "cut short"),
        (PACKED[:-6] + b"??" + PACKED[-4:], "is damaged"),
        (TEXT.replace("+left", "+sideways").encode(), 'line 3: "+sideways": is not an entry'),
        (TEXT.replace('"format":1', '"format":3').encode(), "from a newer Blockwell"),
        (TEXT.replace('"revision":1', '"revision":2').encode(), "from a newer Blockwell"),
        (TEXT.replace(" 7 ", " 9999999 ").encode(), "longer than the limit of 5,184,000 ticks"),
        (TEXT.replace(" 7 ", " 0" * 2_000_000 + " ").encode(), "limit of 2,000,000 entries"),
        (TEXT.replace(" 7 ", " handling:{}" * 50_001 + " ").encode(), "limit of 50,000 changes"),
        (gzip.compress(b" " * 17 * 2**20, 1), "unpacks to more than the limit of 16 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_that_is_cut_short_damaged_or_newer_gives_status_2_and_is_left_alone(
    tmp_path, capsys, raw, cause
):
    status, said = check(tmp_path, raw, capsys)
    assert (status, said.out) == (2, "") and "game.replay: " in said.err and cause in said.err


def test_pruning_spares_records_kept_and_suspended_games_and_files_that_are_not_ours(tmp_path, monkeypatch):
    monkeypatch.setattr(replays, "MOST_REPLAYS", 2)
    profile = Profile(tmp_path, CONFIG.settings)
    store, paths = profile.replays, [profile.replays.new_path() for _ in range(8)]
    for day, path in enumerate(paths):
        store.save(path, text_of(finished=day != 0, when=f"2027-01-0{day}"))
        store.release(path)
    store.wait()
    profile.records.add(Record("endless", "modern", "", False, "", 1, 1, 1, 1, 1, replay=paths[1].name))
    kept = store.keep(next(each for each in store.listed() if each.path == paths[2]), True).path
    paths[3].write_bytes(b"damaged")
    (store.folder / "from a friend.replay").write_bytes(pack(text_of(when="1999")))
    profile.close()
    left = {*paths[:2], kept, paths[3], *paths[6:], store.folder / "from a friend.replay"}
    assert set(store.folder.rglob("*.replay")) == left
