import subprocess

from blockwell.formats.fumen import read_fumen
from blockwell.paths import player_folder
from blockwell.store.replays import load_replay
from tests.window.desk import BLOCKWELL, until

I_ON_THE_FLOOR = "https://example.com/?v115@vhARQJ"


def copy_and_paste(desk, program):
    def clipboard():
        return subprocess.run(
            ["xclip", "-display", desk.display, "-o", "-selection", "c"], capture_output=True, text=True
        ).stdout

    game = desk.play("--fumen", I_ON_THE_FLOOR, program=program)
    desk.xdotool("key c space ctrl+c")
    seen = desk.sees(pieces=1)
    assert until(lambda: seen["queue"] in read_fumen(clipboard() or I_ON_THE_FLOOR)[0].comment)
    desk.xdotool("key space ctrl+v")
    desk.sees(pieces=2, stack=seen["stack"], hold="I")
    desk.xdotool("key alt+F4")
    assert game.communicate(timeout=20) == ("", "")


def test_a_fumen_is_played_copied_and_pasted(desk):
    copy_and_paste(desk, BLOCKWELL)


def test_a_pit_game_outlasts_closing_the_window(desk):
    game = desk.open(*BLOCKWELL, "play", "--size", "4x3x7", "--trace", str(desk.folder / "trace.jsonl"))
    until(lambda: desk.xdotool("key space sleep 0.3") or any(line["pieces"] for line in desk.trace()))
    desk.xdotool("key Up q sleep 0.2 key alt+F4")
    assert (game.wait(20), game.stderr.read()) == (0, "")
    (path,) = player_folder().glob("replays/*.replay")
    replay = load_replay(path)
    piece = replay.timelines[0].session.game.piece
    assert not replay.summary.finished
    assert list(map(list, piece.cells())) == desk.trace()[-1]["cells"]
