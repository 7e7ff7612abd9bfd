"""No plain sky shows while the valley is being painted."""

from blockwell.app.title_picture import TitlePicture
from blockwell.paths import player_folder
from tests.helpers import setup_of


def title(new_player):
    player = new_player(start=True, scenery=True, size=(640, 360))
    player.app.change("access", "reduced_motion", True)
    player.app.title_picture = TitlePicture(player.app.backdrop, player_folder())
    player.app.title_picture.show()
    player.routes.title()
    return player


def hills(picture):
    return picture[150:220, 290:370]


def test_the_title_has_its_valley_in_its_first_frame_and_after_a_resize(new_player):
    player = title(new_player)
    shipped, finished = player.picture(frames=1), player.picture()
    assert abs(hills(shipped) - hills(finished)).mean() < 8
    player.frame().app.title_picture._saving.join()
    player = title(new_player)
    assert abs(hills(player.picture(frames=1)) - hills(finished)).mean() < 0.5
    player.settle().window.resize(642, 360)
    assert abs(hills(player.picture(frames=1)[:, 1:]) - hills(finished)).mean() < 8


def test_the_title_has_its_own_valley_at_once_after_a_game_or_on_being_opened_again(new_player):
    player = title(new_player)
    finished = player.picture()
    player.frame().app.title_picture._saving.join()
    player.routes.title()
    assert player.frame().app.backdrop.is_finished
    player.routes.play(setup_of("zen"))
    player.settle().routes.title()
    assert abs(hills(player.picture(frames=1)) - hills(finished)).mean() < 0.5
