import subprocess
import sys
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from blockwell import Game
from tests.helpers import CONFIG, PITS, RULESETS, ruleset

KINDS = ("Place", "Keys")


@pytest.fixture(autouse=True)
def read_the_config_once(monkeypatch):
    monkeypatch.setattr("blockwell.gym.base.load_config", lambda: CONFIG)


def make(kind, **choices):
    return gymnasium.make(f"blockwell.gym:Blockwell/{kind}-v0", **choices)


def mode_file(tmp_path, text):
    (tmp_path / "mode.toml").write_text(f'format = 1\ntitle = "Test"\n{text}')
    return tmp_path / "mode.toml"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("choices", [{}, {"rules": "pit"}, {"mode": "versus"}, {"mode": "finesse"}])
def test_both_pass_gymnasiums_own_check(kind, choices):
    env = make(kind, **choices)
    assert isinstance(env.action_space, gymnasium.spaces.Discrete)
    check_env(env.unwrapped)


@pytest.mark.parametrize("kind", KINDS)
def test_both_play_and_draw_every_ruleset_and_mode(kind):
    chance = Random(1)
    for choices in [
        *({"rules": name} for name in RULESETS + PITS),
        *({"mode": name} for name in CONFIG.modes),
    ]:
        env = make(kind, render_mode="rgb_array", **choices)
        env.reset(seed=1)
        first = env.render()
        for _step in range(25):
            seen, _reward, is_over, _is_cut_short, info = env.step(chance.randrange(env.action_space.n))
            assert seen in env.observation_space
            if is_over:
                assert info["outcome"] in ("won", "lost", "finished")
                break
        last = env.render()
        assert first.dtype == np.uint8 and first.shape == last.shape and first.std() > 0, choices


def test_keys_play_just_as_the_api_does_with_the_same_seed():
    env, game, chance = make("Keys", reward="score"), Game(ruleset("modern"), seed=5), Random(2)
    env.reset(seed=5)
    names, score = env.unwrapped.action_names, 0
    while not game.over:
        action = chance.choice([number for number, name in enumerate(names) if name != "soft_drop"])
        seen, reward, is_over, _is_cut_short, _info = env.step(action)
        if action:
            game.tap(names[action])
        game.tick()
        score += reward
        assert sorted([x, y] for y, x in np.argwhere(seen["piece"]).tolist()) == [
            cell for cell in game.observe()["cells"] if cell[1] < len(seen["piece"])
        ]
    assert is_over and score == game.observe()["score"] > 0


def test_a_soft_drop_works_where_it_must_be_held():
    env = make("Keys", rules="classic")
    top = np.argwhere(env.reset(seed=1)[0]["piece"])[0, 0]
    for _step in range(10):
        seen = env.step(env.unwrapped.action_names.index("soft_drop"))[0]
    assert np.argwhere(seen["piece"])[0, 0] == top - 5


@pytest.mark.parametrize("rules", ["modern", "arcade", "pit"])
def test_each_place_is_in_the_mask_and_puts_its_cells_where_it_says(rules):
    env, chance = make("Place", rules=rules), Random(3)
    seen, info = env.reset(seed=3)
    for _step in range(6):
        assert np.flatnonzero(info["action_mask"]).tolist() == sorted(
            place.action for place in info["places"]
        )
        assert len({(place.holds, frozenset(place.cells)) for place in info["places"]}) == len(info["places"])
        place, expected = (
            chance.choice([each for each in info["places"] if max(each.cells)[0] < 9]),
            seen["stack"].copy(),
        )
        expected[tuple(np.transpose(place.cells))] = 1
        seen, reward, *_ends, info = env.step(place.action)
        assert reward or (seen["stack"] == expected).all()


def test_places_include_a_spin_after_a_hold_and_it_is_paid_as_one(tmp_path):
    text = """
        [start]
        stack = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]
        queue = "OT"
        [goal]
        spin_doubles = 1
    """
    env = make("Place", mode=mode_file(tmp_path, text))
    places = env.reset(seed=1)[1]["places"]
    (spin,) = (place for place in places if set(place.cells) == {(0, 4), (1, 3), (1, 4), (1, 5)})
    _seen, reward, is_over, _is_cut_short, info = env.step(spin.action)
    assert spin.holds and (reward, is_over, info["outcome"], info["stats"]["attack"]) == (1, True, "won", 4)


def test_an_action_that_is_out_of_reach_plays_the_nearest_and_one_out_of_range_is_refused():
    env = make("Place")
    place = env.reset(seed=1)[1]["places"][0]
    assert sorted(map(tuple, np.argwhere(env.step(place.action + 3)[0]["stack"]))) == sorted(place.cells)
    for wrong in (2560, -1, 1.5, None):
        with pytest.raises(ValueError, match=f"from 0 to 2559, not {wrong}"):
            env.step(wrong)


def test_time_passes_for_a_clock_and_for_an_opponent(tmp_path):
    env = make("Place", mode=mode_file(tmp_path, "[limit]\nseconds = 2"))
    env.reset(seed=1)
    assert [env.step(0)[2] for _piece in range(4)] == [False, False, False, True]
    env = make("Place", mode="versus", opponent="master")
    env.reset(seed=1)
    for column in range(8):
        env.step(column * 32)
    assert env.unwrapped._match.session(1).game.ticks == 8 * 30
    assert env.unwrapped._match.session(1).game.pieces > 5


@pytest.mark.parametrize(
    ("choices", "says"),
    [
        ({"rules": "modren"}, "modern"),
        ({"mode": "sprnt"}, "sprint"),
        ({"reward": "line"}, "lines"),
        ({"mode": "dig", "rules": "pit"}, "flat well"),
    ],
)
def test_a_wrong_choice_is_refused_with_its_cause(choices, says):
    with pytest.raises(ValueError, match=says):
        make("Place", **choices)


def test_several_can_be_stepped_together():
    envs = gymnasium.vector.SyncVectorEnv([lambda: make("Place")] * 2)
    _seen, infos = envs.reset(seed=1)
    seen, *_rest = envs.step(infos["action_mask"].argmax(axis=1))
    assert seen["stack"].sum(axis=(1, 2)).tolist() == [4, 4]


def test_stepping_and_drawing_never_load_panda3d():
    program = """if True:
        import sys, gymnasium
        for kind in ("Place", "Keys"):
            env = gymnasium.make(f"blockwell.gym:Blockwell/{kind}-v0", render_mode="rgb_array")
            env.reset(), env.step(1), env.render()
        print([name for name in sys.modules if name.startswith(("panda3d", "direct"))])
    """
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"
