import json

import pytest

from blockwell.cli import main

MODE = """format = 1
speed = "still"
start = {{ stack = {stack}, queue = "{queue}", then = "{then}" }}
goal = {{ {goal} = 1 }}
"""


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    slot = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]
    for name, queue, then in (("spin", "OT", "end"), ("never", "O", "end"), ("open", "T", "deal")):
        text = MODE.format(stack=json.dumps(slot), queue=queue, then=then, goal="spin_doubles")
        (tmp_path / f"{name}.toml").write_text(text)
    return tmp_path


def lines_of(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("mode", ["spin.toml", "finesse", "pit-puzzle-medium"])
def test_its_steps_win_when_a_script_plays_them(files, capsys, mode):
    assert main(["solve", mode]) == 0
    (answer,) = lines_of(capsys)
    case = {"mode": mode, "steps": answer["steps"], "expect": {"outcome": "won"}}
    (files / "case.json").write_text(json.dumps(case))
    assert main(["script", "case.json"]) == 0


def test_each_file_gets_a_line_in_order(files, capsys):
    assert main(["solve", "never.toml", "spin.toml"]) == 1
    assert [(each["name"], each["solvable"]) for each in lines_of(capsys)] == [
        ("never", False),
        ("spin", True),
    ]
    assert main(["solve", "spin.toml", "--seconds", "0"]) == 1
    assert lines_of(capsys) == [{"name": "spin", "solvable": None, "steps": []}]


def test_bad_input_is_named_and_the_rest_is_still_solved(files, capsys):
    assert main(["solve", "open.toml", "gone.toml", "spin.toml"]) == 2
    output = capsys.readouterr()
    assert 'open.toml: start.then: must be "end"' in output.err and "gone.toml: cannot be read" in output.err
    assert json.loads(output.out)["solvable"]


def test_a_script_plays_a_mode_with_an_opponent_as_its_first_seat(files, capsys):
    steps = [{"incoming": 3}, {"expect": {"waiting": 3}}, {"tap": "hard_drop", "times": 20}]
    case = {
        "mode": "versus",
        "steps": steps,
        "expect": {"outcome": "lost", "stack.0.length": 10},
    }
    (files / "case.json").write_text(json.dumps(case))
    assert main(["script", "case.json"]) == 0, capsys.readouterr().out
