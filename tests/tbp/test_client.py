"""Other people's bots, which here are the manual's and a few that misbehave."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from blockwell.bots.pilot import Pilot
from blockwell.bots.strengths import Pace
from blockwell.cli import main
from blockwell.play.entries import Incoming
from blockwell.play.match import Match
from blockwell.play.stats import Count
from blockwell.tbp import client
from blockwell.tbp.process import split_command
from tests.helpers import ruleset, timeline_of
from tests.window.desk import BLOCKWELL, until

TIDY = f'"{sys.executable}" "{Path(__file__).parents[2] / "docs" / "examples" / "tidy_bot.py"}"'
POLITE = """
import json, os, subprocess, sys, time
def say(**message): print(json.dumps(message), flush=True)
def move(letter, x, y): return {"location": {"type": letter, "orientation": "north", "x": x, "y": y}}
say(type="info", name="Odd\\x01one")
say(type="gossip")
for message in map(json.loads, sys.stdin):
    open(sys.argv[1], "a").write(json.dumps([os.getpid(), message]) + "\\n")
    if message["type"] == "rules": say(type="ready")
    if message["type"] == "start": queue = message["queue"]
    if message["type"] == "suggest": ANSWER
"""


def bot_that(answer, folder):
    (folder / "bot.py").write_text(POLITE.replace("ANSWER", answer))
    return f'"{sys.executable}" "{folder / "bot.py"}" "{folder / "heard"}"'


def heard(folder):
    return [json.loads(line) for line in (folder / "heard").read_text().splitlines()]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_the_manuals_bot_plays_and_is_recorded(tmp_path, capsys):
    assert main(["bot", "--bot", TIDY, "--seed", "1", "--pieces", "60", "--record", str(tmp_path / "r")]) == 0
    seen = json.loads(capsys.readouterr().out)
    assert seen["pieces"] == 60 and seen["lines"] > 15
    assert main(["replay", "--check", str(tmp_path / "r")]) == 0


def test_after_garbage_it_is_started_again_on_the_new_board():
    timeline, guest = timeline_of("versus"), client.TbpBot(TIDY, ruleset("modern"), waits=True)
    match = Match.resumed([timeline], {0: Pilot(guest, Pace(), takes_time=False)})
    for piece in range(25):
        if piece in (3, 9):
            timeline.add(Incoming(2))
        match.tick()
    guest.shut_down()
    assert timeline.session.game.pieces == 25 and timeline.session.stats[Count.RUBBLE]


def test_hold_is_implied_and_a_first_hold_uses_up_two_pieces(tmp_path, capsys):
    answer = 'say(type="suggestion", moves=[7, move("Q", 1, 0), *(move(queue[1], 1, y) for y in (9, 0))])'
    assert main(["bot", "--bot", bot_that(answer, tmp_path), "--seed", "1", "--pieces", "2"]) == 1
    messages = [message for _, message in heard(tmp_path)]
    kinds = [message["type"] for message in messages]
    assert kinds[:7] == ["rules", "start", "suggest", "play", "new_piece", "new_piece", "suggest"]
    start, seen = messages[1], json.loads(capsys.readouterr().out)
    assert (len(start["board"]), len(start["queue"]), len(start["randomizer"]["bag_state"])) == (40, 6, 1)
    assert (seen["hold"], messages[3]["move"]["location"]["y"]) == (start["queue"][0], 0)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("time.sleep(60)", 'too slow, with no "suggestion"'),
        ('[say(type="chatter") for _ in range(10**7)]', "too slow"),
        ('sys.exit("out of ideas")', "it ended, with status 1: out of ideas"),
        ('print("hello", flush=True)', 'it printed "hello", which is not a message'),
        ('print("x" * 2**21, end="", flush=True)', "a line longer than 1 MiB"),
        ('say(type="suggestion", moves=[move(queue[0], 4, 7)])', "an impossible move"),
        (
            'say(type="suggestion", moves=[move("t", 4.0, 0)])',
            'an impossible move, {"location": {"type": "t"',
        ),
        ('say(type="suggestion", moves=None)', "no move"),
        ('say(type="error", reason="unsupported_rules")', "unsupported_rules"),
    ],
)
def test_a_bad_bot_forfeits_with_the_cause_and_is_cleaned_up(tmp_path, capsys, monkeypatch, answer, message):
    monkeypatch.setattr(client, "SECONDS_A_MOVE", 0.3 if "slow" in message else 30)
    assert main(["bot", "--bot", bot_that(answer, tmp_path)]) == 1
    said = capsys.readouterr().err
    assert "Odd?one forfeits: " in said and message in said
    assert not is_alive(heard(tmp_path)[0][0])


def test_one_that_forfeits_is_still_told_to_stop_and_quit(tmp_path):
    answer = 'say(type="suggestion", moves=[]); time.sleep(0.05)'
    assert main(["bot", "--bot", bot_that(answer, tmp_path)]) == 1
    assert [message["type"] for _, message in heard(tmp_path)[-2:]] == ["stop", "quit"]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_bots_own_children_end_with_it(tmp_path):
    child = 'subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid'
    answer = f'open(sys.argv[1] + "2", "w").write(str({child})); print("?", flush=True)'
    assert main(["bot", "--bot", bot_that(answer, tmp_path)]) == 1
    until(lambda: not is_alive(int((tmp_path / "heard2").read_text())), 5)


def test_modern_is_known_by_what_it_says_and_not_by_its_name(tmp_path, capsys):
    (tmp_path / "mine.toml").write_text(ruleset("modern").source)
    (tmp_path / "modern.toml").write_text(ruleset("modern").source.replace("preview = 5", "preview = 0"))
    flags = ["bot", "--bot", TIDY, "--pieces", "2", "--rules"]
    assert [main([*flags, str(tmp_path / name)]) for name in ("mine.toml", "modern.toml")] == [0, 2]


def test_a_move_that_the_piece_has_fallen_past_is_no_forfeit(tmp_path):
    timeline = timeline_of("versus", stack=["..X......."] * 18, piece="O", at=(4, 10))
    guest = client.TbpBot(
        bot_that('say(type="suggestion", moves=[move("O", 0, 0)])', tmp_path), ruleset("modern"), True
    )
    Match.resumed([timeline], {0: Pilot(guest, Pace(), takes_time=False)}).tick()
    guest.shut_down()
    assert timeline.session.game.pieces == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGQUIT"])
def test_a_signal_ends_the_bot_too(tmp_path, name):
    with subprocess.Popen(
        [*BLOCKWELL, "bot", "--bot", bot_that("time.sleep(60)", tmp_path)],
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGQUIT, signal.SIG_DFL),
    ) as game:
        until(lambda: (tmp_path / "heard").exists() and "suggest" in (tmp_path / "heard").read_text())
        game.send_signal(getattr(signal, name))
    assert not is_alive(heard(tmp_path)[0][0])


def test_no_shell_reads_the_command():
    assert split_command("a 'b c' $HOME; d|e #f") == ["a", "b c", "$HOME;", "d|e", "#f"]
