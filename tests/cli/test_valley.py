import json
import subprocess
import sys

import pytest

from blockwell.cli import main
from blockwell.formats.valleys import decode_valley
from blockwell.valley.blocks import Block
from tests.store.test_valleys import HIGH_UP, build


@pytest.mark.parametrize(("name", "start"), [("a.vox", b"VOX "), ("A.GLB", b"glTF"), ("a.valley", b"{")])
def test_an_export_needs_no_window_and_leaves_the_players_folder_alone(tmp_path, player_folder, name, start):
    code = "import sys; from blockwell.cli import main; sys.exit(main() or 'panda3d' in sys.modules)"
    subprocess.run(
        [sys.executable, "-c", code, "valley", "--seed", "3", "--export", tmp_path / name], check=True
    )
    assert (tmp_path / name).read_bytes().startswith(start) and not player_folder.exists()


def test_an_export_holds_what_was_built(tmp_path, player_folder):
    build(player_folder)
    assert main(["valley", "--plain", "--export", str(tmp_path / "mine.valley")]) == 0
    assert decode_valley((tmp_path / "mine.valley").read_bytes()).at(HIGH_UP) is Block.JADE


def test_a_valley_that_cannot_be_read_is_not_exported_as_a_new_one(tmp_path, player_folder, capsys):
    build(player_folder)
    (player_folder / "valleys" / "plain-7.json").write_text(json.dumps({"format": 99}))
    assert main(["valley", "--plain", "--export", str(tmp_path / "mine.vox")]) == 2
    assert "newer Blockwell" in capsys.readouterr().err and not (tmp_path / "mine.vox").exists()


@pytest.mark.parametrize(
    ("flag", "name", "cause"),
    [
        ("--export", "a.obj", "must end in .valley, .vox or .glb"),
        ("--open", "a.obj", "must end in .valley or .vox"),
        ("--open", "a.vox", "is not a MagicaVoxel file"),
        ("--open", "a.valley", "cannot be opened as a valley: is cut short, or is not JSON"),
    ],
)
def test_a_wrong_file_is_refused_by_name_and_left_as_it_is(
    tmp_path, player_folder, capsys, flag, name, cause
):
    (tmp_path / name).write_text("mine")
    assert main(["valley", flag, str(tmp_path / name)]) == 2
    assert f"{name}: {cause}" in capsys.readouterr().err
    assert (tmp_path / name).read_text() == "mine" and not player_folder.exists()
