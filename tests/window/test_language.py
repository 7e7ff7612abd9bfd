"""A real window follows the system's language."""

from tests.window.desk import BLOCKWELL


def test_the_first_start_speaks_the_systems_language(desk, player_folder):
    player_folder.mkdir()
    (player_folder / "records.json").write_text("not JSON")
    game = desk.open(*BLOCKWELL, LANGUAGE="nl:de")
    desk.xdotool("key alt+F4")
    assert "records.json" in (errors := game.communicate(timeout=20)[1])
    assert "Kopie" in errors
