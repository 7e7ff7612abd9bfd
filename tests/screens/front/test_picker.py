import pytest

from tests.helpers import CONFIG
from tests.host.test_modes import CORNER
from tests.screens.game.test_flow import QUAD
from tests.screens.game.test_picture import SMALL


@pytest.fixture
def picker(new_player):
    return new_player(start=True, size=SMALL).choose("Play")


def card(player):
    return player.frame().top._cards[player.top.chosen]


def test_every_shipped_mode_but_versus_has_a_card_that_can_be_started(picker):
    chooser, offered = picker.top.picker, set()
    for group in chooser.groups[:-1]:
        for entry in group.entries:
            offered.add(chooser.setup_of(entry).mode.name)
            assert picker.top._card(entry).sketch
    assert offered == set(CONFIG.modes) - {"versus"}


def test_the_mouse_picks_a_group_and_a_card_and_starts_it(picker):
    picker.click_on("group 2").click_on("card 1")
    assert picker.screen == "picker"
    assert picker.click("wheel_down").click("wheel_up").click_on("choose 1").session.mode.name == "sprint-20"


@pytest.mark.parametrize("size", [(400, 720), (640, 480)])
def test_the_words_of_every_card_stay_in_a_small_window(new_player, size):
    player = new_player(start=True, size=size).choose("Play")
    player.app.change("access", "large_text", True)
    width, height = player.app.stage.page
    for _group in player.top.picker.groups:
        low, high = (
            player.tap("arrow_down", "arrow_left").frame().top.slot.node.find("**/text").get_tight_bounds()
        )
        assert max(-low.x, high.x) < width / 2 and max(-low.z, high.z) < height / 2


def test_a_broken_mode_is_listed_with_its_error_and_plays_once_it_is_mended(new_player, player_folder):
    path = player_folder / "modes" / "Corner.toml"
    path.parent.mkdir(parents=True)
    path.write_text(CORNER.read_text().replace("all_clears", "all_clear"))
    player = new_player(start=True, size=SMALL).choose("Play").pick("Yours", "Corner.toml")
    assert card(player).error == 'Corner.toml: goal: unknown count "all_clear"; did you mean "all_clears"?'
    assert player.tap("enter").screen == "picker"
    path.write_text(CORNER.read_text())
    assert player.tap("enter").session.mode.title == "Corner"
    assert new_player(start=True, size=SMALL).choose("Play").tap("enter").session.mode.title == "Corner"


def test_a_win_shows_on_its_card_and_its_record_opens_its_replay(new_player):
    won = new_player(mode="sprint", seed=None, stack=["#########."] * 4, piece="I", lines=36, size=SMALL)
    won.wait_for_play().wait(60).tap(*QUAD)
    player = new_player(start=True, size=SMALL).choose("Play").pick("Race", "Sprint")
    assert (card(player).stars, card(player).result) == (3, "0:01.00")
    player.tap("tab").choose("Records", "1.  0:01.00")
    assert player.screen == "replay" and player.top.timeline.setup.mode.name == "sprint"
    assert player.tap("escape").frame().top.page().title == "Records"


def test_the_valley_is_not_painted_again_as_the_picker_opens_and_closes(new_player):
    player = new_player(start=True, size=SMALL).settle()
    assert player.choose("Play").app.backdrop.is_finished
    assert player.tap("escape").frame().app.backdrop.is_finished
