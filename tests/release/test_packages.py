"""Each way that the game ships, built from the files that git knows and played far from them."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from blockwell import __version__
from blockwell.store.replays import load_replay
from tests.soak import sized
from tests.tbp.test_client import TIDY
from tests.window.test_study import copy_and_paste
from tests.window.test_whole_game import play_to_the_end_and_quit, record_sound

pytestmark = pytest.mark.release
of_the_download = pytest.mark.xdist_group("download")  # so that it is built only once
ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path: path.stat().st_mtime_ns for path in files}


def plays_with_sound(desk, program, **environment):
    recording, peak = record_sound(desk.folder)
    # Japanese needs a catalogue and a font of its own, and the game would complain of either's absence.
    environment["LANGUAGE"] = "ja"
    game = desk.play("--seed", "1", program=[program], cwd=desk.folder, **recording, **environment)
    play_to_the_end_and_quit(desk, game)
    assert game.stderr.read() == ""
    assert peak() > 3000


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for words in ("init", "add .", "-c user.name=test -c user.email=test@example.com commit -m all"):
        run("git", *words.split(), cwd=folder)
    return folder


@pytest.fixture(scope="module")
def sources(clone):
    run(sys.executable, "-m", "build", "--outdir", "packages", cwd=clone)
    (wheel,), (sdist,) = clone.glob("packages/*.whl"), clone.glob("packages/*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{clone.as_uri()}"}


@pytest.mark.xdist_group("packages")
@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_a_package_installs_into_a_clean_venv_and_plays(desk, sources, kind, tmp_path):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin" / "pip", "install", "--no-compile", sources[kind])
    (record,) = venv.glob("lib/*/site-packages/blockwell-*.dist-info/RECORD")
    tops = {line.split("/")[0] for line in record.read_text().splitlines() if "bin/blockwell" not in line}
    assert tops == {"blockwell", record.parent.name}
    before = files_in(venv)
    plays_with_sound(desk, venv / "bin" / "blockwell")
    assert files_in(venv) == before
    shutil.rmtree(venv)


@pytest.fixture(scope="module")
def archive(clone):
    run(sys.executable, "setup.py", "bdist_apps", "-p", "manylinux2014_x86_64", cwd=clone)
    return clone / "dist" / f"blockwell-{__version__}_manylinux2014_x86_64.tar.gz"


@pytest.fixture(scope="module")
def frozen(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("download") / "Mes jeux préférés"
    with tarfile.open(archive) as tar:
        tar.extractall(folder, filter="data")
    run("chmod", "-R", "a-w", folder)
    yield folder / "blockwell"
    run("chmod", "-R", "u+w", folder)


@of_the_download
def test_the_download_is_small_and_carries_its_papers(archive, frozen):
    assert archive.stat().st_size < 50_000_000
    assert f"Blockwell {__version__}" in (frozen / "READ ME FIRST.txt").read_text()
    assert "MIT License" in (frozen / "LICENSE.txt").read_text()
    licences = {path.stem for path in (frozen / "licences").iterdir()}
    assert {
        "python",
        "panda3d",
        "panda3d_gltf",
        "numpy",
        "msgspec",
        "tomlkit",
        "platformdirs",
        "pyperclip",
        "tqdm",
        "pillow",
        "websockets",
        "ifaddr",
        "fonts",
        "polib",
        "openal-soft",
    } <= licences
    assert not (frozen / "models" / "source").exists()


@pytest.mark.parametrize("through_a_link", [False, True])
@of_the_download
def test_the_download_plays_with_no_python_and_writes_nothing_beside_itself(desk, frozen, through_a_link):
    program, before = frozen / "blockwell", files_in(frozen)
    if through_a_link:
        program = desk.folder / "link"
        program.symlink_to(frozen / "blockwell")
    plays_with_sound(desk, program, PATH="/nowhere", LC_ALL="C")
    assert files_in(frozen) == before


@of_the_download
def test_the_bot_plays_a_match_in_the_download(desk, frozen, player_folder):
    game = desk.play("--strength", "grandmaster", program=[frozen / "blockwell"])
    desk.xdotool("sleep 1.5 key alt+F4")
    assert game.communicate(timeout=20) == ("", "")
    assert load_replay(*player_folder.glob("replays/*.replay")).timelines[1].session.game.pieces


@of_the_download
def test_the_download_hosts_and_joins_and_says_why_it_has_no_wss(desk, frozen):
    program = frozen / "blockwell"
    game = desk.open(program, PATH="/nowhere")
    desk.xdotool("key --delay 200 Down Down Down Down Return Return Down Return sleep 4 key Return")
    with subprocess.Popen(
        [program, "join", "127.0.0.1", "--strength", "keen"], stdout=subprocess.PIPE
    ) as bot:
        try:
            desk.xdotool("sleep 6 key --delay 100" + " space" * 20)
            seats = json.loads(bot.communicate(timeout=30)[0])["seats"]
        finally:
            bot.kill()
    assert [(seat["place"], seat["cause"]) for seat in seats] == [(2, "full"), (1, None)]
    desk.xdotool("key alt+F4")
    assert game.communicate(timeout=20) == ("", "")
    refused = subprocess.run([program, "join", "wss://127.0.0.1:1/room"], capture_output=True, text=True)
    assert (refused.returncode, "this download cannot use wss://" in refused.stderr) == (2, True)


@of_the_download
def test_the_download_practises_with_the_clipboard(desk, frozen):
    copy_and_paste(desk, [frozen / "blockwell"])


@of_the_download
def test_the_download_takes_the_same_commands_and_draws_the_same_picture(frozen, tmp_path):
    def ask(program, *arguments, **options):
        bare = {"PATH": "/nowhere", "BLOCKWELL_HOME": os.environ["BLOCKWELL_HOME"]}
        return run(*program, *arguments, env=bare, cwd=tmp_path, **options)

    download, checkout = [frozen / "blockwell"], [sys.executable, "-m", "blockwell"]
    assert ask(download, "--version") == f"blockwell {__version__}\n"
    assert ask(download, "play", "--help") == ask(checkout, "play", "--help")
    case = json.dumps({"steps": [{"tap": "hard_drop", "times": 4}, {"screenshot": "é.png"}]}).encode("utf-16")
    (tmp_path / "case.json").write_bytes(case)
    outcomes = [
        (ask(each, "script", "case.json"), (tmp_path / "é.png").stat().st_size)
        for each in (download, checkout)
    ]
    assert outcomes[0][0] == outcomes[1][0]
    assert outcomes[0][1] == pytest.approx(outcomes[1][1], rel=0.01)
    for flags in (["--rules", "pit"], ["--bot", TIDY], ["--strength", "grandmaster"]):
        ends = [
            ask(each, "bot", "--seed", "1", "--pieces", "20", "--record", "é", *flags)
            for each in (checkout, download)
        ]
        assert ends[0] == ends[1] == ask(download, "replay", "é", "--check")
    assert ask(download, "replay", "é", "--review") == ask(checkout, "replay", "é", "--review")
    for name, start in (("é.gif", b"GIF8"), ("é.webp", b"RIFF")):
        ask(download, "replay", "é", "--clip", name, "--to", "0.5")
        assert (tmp_path / name).read_bytes().startswith(start)
    if sized(quick=False, full=True):  # The benchmark takes minutes.
        figures = json.loads(ask(download, "bench", "--json"))
        assert figures["geoms"]["value"] <= 25 and figures["plain_geoms"]["value"] == 4


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be", "utf-32"])
@of_the_download
def test_the_download_reads_every_encoding(frozen, tmp_path, encoding):
    (tmp_path / "case.json").write_bytes('{"name": "é"}'.encode(encoding))
    assert json.loads(run(frozen / "blockwell", "script", tmp_path / "case.json"))["name"] == "é"
