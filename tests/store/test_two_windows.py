"""Two windows on one folder lose nothing. Each is a `Profile`, and the locks work within a process too."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwell.errors import InputError
from blockwell.host.playthrough import Playthrough
from blockwell.store.profile import Profile
from blockwell.store.replays import load_replay
from blockwell.store.valleys import ValleyStore
from blockwell.valley.blocks import Block
from blockwell.valley.building import Builder
from blockwell.valley.world import ValleyId
from tests.helpers import CONFIG, put, send, setup_of

PLAIN = ValleyId(7, plain=True)


@pytest.fixture
def windows(player_folder):
    with (
        closing(Profile(player_folder, CONFIG.settings, pytest.fail)) as first,
        closing(Profile(player_folder, CONFIG.settings, pytest.fail)) as second,
    ):
        yield first, second


def paused_game(profile):
    play = Playthrough.begin(setup_of(), CONFIG, profile)
    send(play, "hard_drop 10")
    play.pause()
    profile.replays.wait()
    return play


def test_a_window_that_was_left_open_keeps_what_another_built(player_folder):
    with closing(ValleyStore(player_folder)) as first:
        home = first.home
        with closing(ValleyStore(player_folder)) as second:
            for x in range(8):
                assert put(second.home, (x, 31, 3), Block.DIRT)
        assert put(home, (3, 1, 3), Block.AIR)
    for valley in (home, ValleyStore(player_folder).home):
        assert [valley.at((x, 31, 3)) for x in range(8)] == [Block.DIRT] * 8
        assert (valley.at((3, 1, 3)), valley.placed, valley.dug) == (Block.AIR, 8, 1)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from(["edit", "edit", "earn", "save", "start"]))))
def test_however_their_edits_and_saves_interleave_both_windows_end_with_everything(tmp_path_factory, steps):
    folder, built, earned = tmp_path_factory.mktemp("player"), set(), 100
    stores = [ValleyStore(folder), ValleyStore(folder)]
    builders = [Builder(store.visit(PLAIN), store.stock) for store in stores]
    for store in stores:
        store.earn(Counter({Block.JADE: 50}))
    for time, (who, step) in enumerate(steps[:40]):
        if step == "edit":
            cell = (time % 3, 15, who)
            assert not builders[who].edit(cell, Block.AIR if cell in built else Block.JADE)
            built ^= {cell}
        elif step == "earn":
            stores[who].earn(Counter({Block.JADE: 1}))
            earned += 1
        elif step == "save":
            stores[who].finish_saving()
        else:
            stores[who].save_if_due(time * 10)
    stores[0].finish_saving()
    for store in reversed(stores):
        store.close()
    for store in (*stores, ValleyStore(folder)):
        valley = store.visit(PLAIN)
        assert {(x, 15, z) for x in range(3) for z in range(2) if valley.at((x, 15, z))} == built
        assert (store.stock.left(Block.JADE), list(store.messages)) == (earned - len(built), [])


def test_undo_passes_over_a_cell_that_the_other_window_has_changed(windows):
    first, second = (Builder(each.valleys.visit(PLAIN), each.valleys.stock) for each in windows)
    first.edit((1, 15, 1), Block.DIRT)
    first.edit((2, 15, 2), Block.DIRT)
    for each in windows:
        each.valleys.finish_saving()
    second.edit((2, 15, 2), Block.AIR)
    second.edit((2, 15, 2), Block.STONE)
    for each in reversed(windows):
        each.valleys.finish_saving()
    assert first.can_undo() and not first.undo() and not first.can_undo()
    assert (first.valley.at((1, 15, 1)), first.valley.at((2, 15, 2))) == (Block.AIR, Block.STONE)


def test_a_game_that_is_open_cannot_be_continued_moved_or_deleted_until_it_is_left(windows):
    first, second = windows
    play = paused_game(first)
    (file,) = second.replays.listed()
    assert file.is_open and not second.replays.suspended()
    for meddle in (
        lambda: Playthrough.resume(file.path, CONFIG, second),
        lambda: second.replays.keep(file, True),
        lambda: second.replays.remove(file.path),
    ):
        with pytest.raises(InputError, match="is open in another window"):
            meddle()
    play.close()
    first.replays.wait()
    assert [each.path for each in second.replays.suspended()] == [file.path]
    Playthrough.resume(file.path, CONFIG, second)
    assert not first.replays.suspended()


def test_a_game_that_the_other_window_has_finished_is_not_played_again(windows):
    first, second = windows
    paused_game(first).close()
    (offered,) = first.replays.suspended()
    play = Playthrough.resume(offered.path, CONFIG, second)
    play.give_up()
    play.close()
    second.replays.wait()
    with pytest.raises(InputError, match="This game is over"):
        Playthrough.resume(offered.path, CONFIG, first)


def test_windows_that_save_all_at_once_keep_every_game_record_block_and_setting(windows, player_folder):
    def play_games(profile, setting):
        for game in range(1, 9):
            play = Playthrough.begin(setup_of(seed=None), CONFIG, profile)
            send(play, f"hard_drop {game}")
            play.give_up()
            play.close()
            profile.settings.change("audio", setting, game)
            profile.valleys.earn(Counter({Block.ICE: 1}))
            profile.valleys.finish_saving()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(play_games, windows, ("music", "effects")))
    with closing(Profile(player_folder, CONFIG.settings, pytest.fail)) as later:
        audio, records = later.settings.now.audio, later.records.records
        assert (audio.music, audio.effects, later.valleys.stock.left(Block.ICE), len(records)) == (
            8,
            8,
            16,
            16,
        )
        for record in records:
            assert load_replay(later.replays.folder / record.replay).summary.ticks == record.ticks
