import time

import numpy as np
import pytest

from blockwell.paths import player_folder
from tests.window.desk import BLOCKWELL, Desk, until


def record_sound(folder, effects=80, music=0):
    """The environment that makes OpenAL write to a file, and a function that gives that file's peak."""
    player_folder().mkdir(exist_ok=True)
    (player_folder() / "settings.toml").write_text(f"[audio]\neffects = {effects}\nmusic = {music}\n")
    lines = ["[general]", "sample-type = int16", "[wave]", f"file = {folder / 'heard.wav'}"]
    (folder / "alsoft.conf").write_text("\n".join(lines) + "\n")

    def peak():
        raw = (folder / "heard.wav").read_bytes()
        start = raw.index(b"data") + 8
        return abs(np.frombuffer(raw, "<i2", (len(raw) - start) // 2, start).astype(int)).max()

    return {"ALSOFT_CONF": str(folder / "alsoft.conf"), "ALSOFT_DRIVERS": "wave"}, peak


def play_to_the_end_and_quit(desk, game):
    desk.xdotool("key Left Left Left x space")
    assert desk.sees(pieces=1)["stack"] == ["..Z.......", ".ZZ.......", ".Z........"]
    desk.xdotool("key --delay 30 --repeat 20 space")
    desk.sees(over=True)
    for _ in range(20):
        time.sleep(1)
        if game.poll() is None:
            desk.xdotool("key Escape")
        else:
            break
    assert game.wait(5) == 0


def test_a_game_from_countdown_to_result_is_heard_and_ends_cleanly(desk):
    environment, peak = record_sound(desk.folder)
    game = desk.play("--seed", "1", **environment)
    assert [line["tick"] for line in desk.trace()[:2]] == [0, 60]
    play_to_the_end_and_quit(desk, game)
    assert game.stderr.read() == ""
    assert peak() > 3000


@pytest.mark.parametrize(("music", "heard"), [(60, True), (0, False)])
def test_music_reaches_the_output_at_its_own_volume(desk, music, heard):
    environment, peak = record_sound(desk.folder, effects=0, music=music)
    game = desk.play(**environment)
    desk.xdotool("key space sleep 0.3 key alt+F4")
    game.wait(20)
    assert bool(peak() > 500) is heard


def test_window_settings_apply_at_once_and_outlast_a_kill(desk):
    def size(game):
        return desk.xdotool(f"getwindowgeometry {game.window}").split()[-1]

    game = desk.open(*BLOCKWELL)
    desk.xdotool("sleep 1.5 key Up Up Up Up Return Down Down Down Down Return Right")
    until(lambda: size(game) == "1400x900")
    desk.xdotool("sleep 0.5 key Right sleep 0.5 key Down Right Down Right")
    until(lambda: size(game) == "960x540")
    until(lambda: "vsync = false" in (player_folder() / "settings.toml").read_text())
    assert game.poll() is None
    desk.tidy()
    assert size(desk.open(*BLOCKWELL)) == "960x540"


def test_with_no_sound_card_it_plays_without_a_word_and_the_window_closes(desk):
    game = desk.play("--rules", "classic", "--level", "4", ALSOFT_DRIVERS="none")
    desk.xdotool("key space")
    assert desk.sees(pieces=1)["level"] == 4
    desk.xdotool("key alt+F4")
    assert (game.wait(20), game.stderr.read()) == (0, "")


@pytest.mark.usefixtures("screen")
def test_with_no_opengl_there_is_one_sentence():
    desk = Desk("-extension", "GLX")
    try:
        game = desk.start(*BLOCKWELL, "play")
        _, said = game.communicate(timeout=60)
    finally:
        desk.close()
    assert game.returncode == 2
    assert said.count("\n") == 1 and "OpenGL" in said
