"""A folder that the first release wrote, with every kind of file in it, opens whole."""

import shutil
from pathlib import Path

from blockwell.store.replays import load_replay
from blockwell.store.rulesets import load_ruleset
from blockwell.valley.blocks import Block
from blockwell.valley.world import ValleyId

FOLDER = Path(__file__).parents[1] / "samples" / "folder-1"


def test_it_opens_whole_and_still_does_after_being_played_in(new_player, player_folder):
    shutil.copytree(FOLDER, player_folder)
    for _start in range(2):
        player = new_player(start=True).wait(5)
        profile, settings = player.profile, player.app.settings
        assert player.app.notice.text == ""
        assert (settings.handling.das_ms, settings.video.grid) == (100, False)
        assert sorted((each.rules, each.score) for each in profile.records.records) == [
            ("modern", 970),
            ("pit", 164),
        ]
        assert [load_replay(each.path).mismatch for each in profile.replays.listed()] == [None] * 4
        assert load_ruleset(profile.rulesets / "mine.toml").size.width == 8
        assert (player.valleys.home.name, player.valleys.home.at((20, 10, 20))) == (ValleyId(9), Block.ICE)
        assert [player.valleys.stock.left(block) for block in (Block.EMBER, Block.ICE)] == [12, 3]
        assert profile.journey.blocks == 40
        seen = player.choose("Continue").seen
        assert (seen["hold"], seen["stack"]) == ("I", ["...T......", "..TTT....."])
        player.tap("escape").wait(70)
