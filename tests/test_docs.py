"""What the manual shows is run, and what it lists is complete."""

import re
import runpy
from pathlib import Path
from typing import get_args

from msgspec import inspect

from blockwell import load_ruleset
from blockwell.bots.evaluation import Weights
from blockwell.bots.weight_names import WeightName
from blockwell.cli import main
from blockwell.formats.mode_tables import (
    AttackTable,
    DealTable,
    ModeTable,
    OutlineTable,
    PaceTable,
    RubbleTable,
    StartTable,
)
from blockwell.formats.ruleset import RulesetFile
from blockwell.play.observation import KEYS
from blockwell.play.stats import PUBLIC_COUNTS
from blockwell.rules.handling import Handling
from blockwell.store.config import load_config
from tests.helpers import game_with, play

DOCS = Path(__file__).parent.parent / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def keys_of(kind):
    for field in getattr(kind, "fields", ()):
        yield field.name
        if not isinstance(field.type, inspect.UnionType):
            yield from keys_of(field.type)
    for inner in ("value_type", "item_type"):
        if hasattr(kind, inner):
            yield from keys_of(getattr(kind, inner))


def test_every_ruleset_key_is_documented():
    keys = set(keys_of(inspect.type_info(RulesetFile)))
    assert {"shape", "from_level", "marked_percent"} <= keys
    assert [key for key in keys if not re.search(rf"`\[*(\w+\.)?{key}[\].`]", page("rulesets.md"))] == []


def test_every_handling_and_observation_key_is_documented():
    assert [key for key in Handling.__struct_fields__ if f"`{key}`" not in page("rules.md")] == []
    assert [key for key in KEYS if f"`{key}`" not in page("scripts.md")] == []


def test_every_setting_and_mode_is_documented():
    config = load_config()
    keys = [
        key
        for table in ("video", "audio", "access", "game", "players", "match")
        for key in getattr(config.settings, table).__struct_fields__
    ]
    assert [key for key in keys if f"`{key}`" not in page("settings.md")] == []
    assert [mode for mode in config.modes if f"`{mode}`" not in page("modes.md")] == []


def test_every_key_and_count_of_a_mode_is_documented_and_the_example_can_be_won():
    tables = [ModeTable, StartTable, RubbleTable, PaceTable, AttackTable, OutlineTable, DealTable]
    keys = [*PUBLIC_COUNTS, *(key for table in tables for key in table.__struct_fields__)]
    assert [key for key in keys if not re.search(f"[`.]{key}`", page("mode-files.md"))] == []
    assert page("examples/corner.toml") in page("mode-files.md")
    assert main(["solve", str(DOCS / "examples" / "corner.toml")]) == 0


def test_the_five_block_example_plays_in_its_own_colours():
    assert page("examples/fives.toml") in page("rulesets.md")
    fives = load_ruleset(DOCS / "examples" / "fives.toml")
    assert {len(shape.facings[0].cells) for shape in fives.shapes.values()} == {5}
    assert load_config().theme.looks(fives)["P"].colour == (0xA7 / 255, 0x7B / 255, 0xE8 / 255)
    game = game_with(["#####.######"] * 5, rules=fives, piece="I", lines=0)
    seen = play(game, "rotate_cw hard_drop")
    assert (seen["lines"], seen["score"]) == (5, 2000 + 2 * 19)


def test_the_bot_in_the_manual_is_the_tested_one_and_every_weight_is_explained():
    assert page("examples/tidy_bot.py") in page("bots.md")
    assert [key for key in Weights.__struct_fields__ if f"`{key}`" not in page("bots.md")] == []


def test_every_weight_of_the_batch_search_is_explained():
    families = {re.sub(r"_\d$", "_N", name) for name in get_args(WeightName)}
    assert [name for name in families if f"`{name}`" not in page("grandmaster.md")] == []


def test_the_agent_in_the_manual_learns_to_beat_random_play(capsys):
    assert page("examples/learn.py") in page("gym.md")
    runpy.run_path(str(DOCS / "examples" / "learn.py"))
    rows = dict(line.split() for line in capsys.readouterr().out.splitlines())
    assert float(rows["random"]) < 1 and float(rows["learnt"]) > 25


def test_every_link_leads_somewhere():
    for path in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        for target, anchor in re.findall(
            r"\]\((?!https)([^#)]*)#?([^)]*)\)", re.sub("`[^`]*`", "", path.read_text(encoding="utf-8"))
        ):
            there = path.parent / target if target else path
            assert there.exists(), (path.name, target)
            if anchor:
                headings = re.findall("^#+ (.*)", there.read_text(encoding="utf-8"), re.M)
                assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_script_example_passes():
    assert page("examples/quad.json") in page("scripts.md")
    assert main(["script", str(DOCS / "examples" / "quad.json")]) == 0


def test_the_python_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", page("api.md"), re.S)[1], {})
    assert capsys.readouterr().out == "1 0\n"
