import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwell.cli import main
from blockwell.errors import InputError
from blockwell.script.case import parse_case
from blockwell.script.finder import Finder
from blockwell.script.runner import run_case
from tests.formats.test_models import BAR, vox

GOOD = {"steps": [{"tap": "hard_drop"}], "expect": {"pieces": 1}}


@pytest.fixture
def run(tmp_path, capsys):
    def run(*cases, name="cases.jsonl"):
        path = tmp_path / name
        path.write_text("\n".join(case if isinstance(case, str) else json.dumps(case) for case in cases))
        status = main(["script", str(path)])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def test_a_passing_case(run):
    status, (report,), err = run(GOOD)
    assert (status, err) == (0, "1 passed, 0 failed\n")
    assert list(report) == ["name", "ok", "failures", "observation"]
    assert report["name"].endswith("cases.jsonl:1")


def test_failures_in_mid_run_and_at_the_end_are_all_reported(run):
    status, (report,), err = run({"steps": [{"expect": {"over": 0}}, {"wait": 3}], "expect": {"tick": 2}})
    assert (status, err) == (1, "0 passed, 1 failed\n")
    assert report["failures"] == [
        {"key": "over", "expected": 0, "actual": False},
        {"key": "tick", "expected": 2, "actual": 3},
    ]


def test_dotted_keys_reach_inside_and_what_is_not_there_is_null(run):
    expect = {
        "stack.0": "T..X......",
        "stack.length": 1,
        "stack.1": None,
        "last_lock.spin": None,
        "queue.0": "Z",
    }
    assert run({"steps": [{"state": {"stack": ["T..?......"], "queue": "SZ"}}], "expect": expect})[0] == 0


def test_a_trace_lists_each_change_since_the_last_state(run):
    steps = [{"wait": 99}, {"state": {"piece": "O"}}, {"press": "left"}, {"wait": 12}]
    _, (report,), _ = run({"steps": steps, "trace": ["cells.0.0", "over"]})
    assert report["trace"] == {"cells.0.0": [[0, 4], [0, 3], [9, 2], [11, 1]], "over": [[0, False]]}


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('{"steps": [', "is not valid JSON"),
        ("[1]", "a case must be an object"),
        ('{"seed": NaN}', "NaN is not a number"),
        ('{"steps": [{"tap": "left", "tap": "right"}]}', 'the key "tap" is given twice'),
        pytest.param("[" * 100_000, "is nested more than", id="deep"),
        ({"stepz": []}, 'unknown key "stepz"'),
        ({"rules": "nes"}, 'rules: unknown ruleset "nes"'),
        ({"handling": {"das_ms": -5}}, "handling.das_ms: must be"),
        ({"expect": {"scor": 0}}, 'expect: unknown key "scor"'),
        ({"trace": ["speed"]}, 'trace: unknown key "speed"'),
        ({"steps": [{"tap": "jump"}]}, 'steps[0].tap: unknown action "jump"'),
        ({"steps": [{"wait": 10**12}]}, "steps[0].wait: must be a whole number from 0 to 1,000,000"),
        ({"steps": [{"wait": 10**6}] * 2}, "steps: more than the limit"),
        ({"steps": [{"wait": 1, "tap": "left"}]}, "steps[0]: a step has exactly one of"),
        ({"steps": [{"dig": [1, 2, 3]}]}, "this has dig"),
        ({"rules": "valley", "steps": [{"tap": "left"}]}, "a step in the valley has exactly one of"),
        ({"rules": "valley", "steps": [{"place": [1, 9, 1], "block": "air"}]}, '"air"'),
        ({"rules": "valley", "steps": [{"dig": [1, 9, 1], "shape": "box"}]}, "shape goes only with fill"),
        ({"rules": "valley", "steps": [{"import": "a.vox"}]}, "import needs at"),
        (
            {"rules": "valley", "steps": [{"import": "a.vox", "at": [0, 0, 0]}]},
            "import: a.vox: cannot be read",
        ),
        ({"rules": "valley", "expect": {"score": 0}}, 'unknown key "score"'),
        ({"steps": [{"wait": 1, "times": 2}]}, "times goes only with tap"),
        ({"steps": [{"screenshot": "notes.txt"}]}, "must name a .png file"),
        ({"steps": [{"state": {"stack": ["##"]}}]}, "stack[0]: has 2 cells, but the well is 10 wide"),
        ({"steps": [{"state": {"queue": "IQ"}}]}, 'queue: unknown piece "Q"'),
        ({"steps": [{"state": {"piece": "O", "cells": [[0, 0]]}}]}, "cells: are not the shape of O"),
        (
            {"steps": [{"state": {"piece": "I", "cells": [[x, 0] for x in range(7, 11)]}}]},
            "cells: do not fit",
        ),
    ],
)
def test_a_bad_line_is_named_and_the_others_still_run(run, bad, message):
    status, reports, err = run(GOOD, bad, GOOD)
    assert (status, len(reports)) == (2, 2)
    assert "cases.jsonl: line 2: " in err and message in err
    assert err.endswith("2 passed, 0 failed\n")


def test_a_valley_case(run):
    steps = [{"dig": [0, 7, 0]}, {"dig": [0, 7, 0]}, {"place": [5, 15, 0], "block": "stone"}]
    expect = {"dug": 1, "placed": 1, "heights.0.0": 6, "heights.0.5": 15}
    status, (report,), _ = run(
        {"rules": "valley", "seed": 7, "steps": steps, "expect": expect, "trace": ["blocks"]}
    )
    assert (status, report["trace"]) == (0, {"blocks": [[0, 7809], [0, 7808], [0, 7809]]})


def test_a_json_file_is_one_case_and_its_faults_have_their_line(run):
    text = json.dumps(GOOD, indent=1)
    assert run(text, name="one.json")[0] == 0
    assert (
        "one.json: line 8: is not valid JSON"
        in run(text.replace('"pieces":', '"pieces"'), name="one.json")[2]
    )


def test_an_empty_or_missing_file_is_an_error(run, capsys):
    assert run()[0] == 2
    assert main(["script", "missing.jsonl"]) == 2
    assert "missing.jsonl: cannot be read" in capsys.readouterr().err


def test_standard_input_in_utf_16_with_windows_line_ends(monkeypatch, capsys):
    raw = f"{json.dumps(GOOD)}\r\n\r\n{json.dumps(GOOD)}\r\n".encode("utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
    assert main(["script", "-"]) == 0
    assert capsys.readouterr().err == "2 passed, 0 failed\n"


def test_a_ruleset_is_found_beside_the_script(run, tmp_path):
    sample = Path(__file__).parent.parent / "samples" / "ruleset-1.toml"
    (tmp_path / "mine.toml").write_text(sample.read_text().replace("preview = 5", "preview = 2"))
    assert run({"rules": "mine.toml", "expect": {"queue.length": 2}})[0] == 0


def test_a_script_loads_no_panda3d_and_leaves_the_players_folder_alone(player_folder):
    code = (
        "import sys; from blockwell.cli import main; main(['script', '-']); print('panda3d' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=json.dumps(GOOD), capture_output=True, text=True
    )
    assert done.stdout.endswith("\nFalse\n")
    assert not player_folder.exists()


keys = st.sampled_from(
    ["state", "tap", "times", "wait", "expect", "stack", "piece", "cells", "facing", "hold", "lines"]
)
leaves = st.sampled_from([None, True, 0, 3, -1, 1.5, "", "T", "left", "\ud800", "..........", [[0, 0]]])
values = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=2)
)


FINDER = Finder(Path())


@settings(max_examples=200)
@given(st.dictionaries(keys, values, min_size=1, max_size=2), st.booleans())
def test_any_step_runs_or_gets_a_printable_error(step, as_state):
    try:
        report = run_case(
            parse_case({"steps": [{"state": step} if as_state else step]}, "any", FINDER), FINDER.bots, None
        )
    except InputError as error:
        assert str(error).isprintable() and str(error).startswith("steps[0]")
    else:
        assert json.loads(json.dumps(report))["name"] == "any"


def test_a_valley_is_filled_dug_and_imported_into_for_free_and_undone_by_steps(run, tmp_path):
    (tmp_path / "bar.vox").write_bytes(vox(BAR))
    steps = [
        {"fill": [[9, 15, 9], [5, 14, 6]], "shape": "walls", "block": "Plaster"},
        {"expect": {"placed": 28}},
        {"fill": [[5, 15, 6], [9, 15, 9]], "shape": "box", "block": "stone"},
        {"expect": {"placed": 34}},
        {"fill": [[0, 15, 6], [31, 15, 6]], "shape": "line", "block": "air"},
        {"import": "bar.vox", "at": [20, 15, 1]},
        {"expect": {"dug": 5, "placed": 37, "heights.1.22": 15}},
        {"undo": 3},
        {"expect": {"dug": 0, "placed": 28}},
        {"redo": 1},
        {"expect": {"placed": 34}},
        {"undo": 1000},
    ]
    status, (report,), _ = run({"rules": "valley", "seed": 7, "steps": steps, "expect": {"blocks": 7809}})
    assert (status, report["failures"]) == (0, [])
