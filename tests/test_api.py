import json

import pytest

import blockwell
from blockwell import Action, Game, load_ruleset


def test_only_the_promised_names_are_offered():
    assert blockwell.__all__ == ["Action", "Game", "load_ruleset"]
    offered = {name for name in dir(Game) if not name.startswith("_")}
    assert offered == {"press", "release", "tap", "tick", "over", "observe", "copy"}


def test_a_game_through_the_public_names():
    game = Game(load_ruleset("modern"), seed=99, level=3, handling={"das_ms": 50, "arr_ms": 0})
    assert game.press(Action.LEFT) is None
    for _ in range(3):
        game.tick()
    game.release("left")
    branch = game.copy()
    game.tap(Action.HARD_DROP)
    seen = json.loads(json.dumps(game.observe()))
    assert (seen["stack"], seen["level"], seen["tick"], game.over) == (["OO........"] * 2, 3, 3, False)
    assert branch.observe()["stack"] == []


def test_the_level_defaults_to_the_rulesets_first():
    assert [Game(load_ruleset(name)).observe()["level"] for name in ("modern", "classic")] == [1, 0]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"handling": {"das": 1}}, 'handling: unknown key "das"'),
        (
            {"handling": {"drop_guard_ms": 251}},
            "handling.drop_guard_ms: must be a whole number from 0 to 250",
        ),
        ({"handling": {"arr_ms": -1}}, "handling.arr_ms"),
        ({"seed": 1.5}, "seed: must be a whole number"),
        ({"level": -1}, "level: must be from 1"),
    ],
)
def test_wrong_arguments_are_named(choices, message):
    with pytest.raises(ValueError, match=message):
        Game(load_ruleset("modern"), **choices)


def test_an_unknown_action_is_refused():
    with pytest.raises(ValueError, match="unknown action 'jump'"):
        Game(load_ruleset("modern")).tap("jump")
