"""A rising landmark's meshes keep up with its blocks."""

from blockwell.scene.base.mesh import rows_of
from blockwell.scene.village.rising import Rising, Work

DAY = {"stars": 0.0}


def meshes_of(rising):
    return [rows_of(part) for part in rising.node.find_all_matches("**/+GeomNode")]


def test_it_keeps_changing_while_blocks_come_in_every_frame_and_ends_with_them_all(player):
    assets, landmark = player.app.assets, player.app.village.landmarks[9]
    rising = Rising(assets)
    changes = [rising.follow(Work(landmark, laid, laid - 1), DAY) for laid in range(100, 160)]
    assert sum(changes) >= 4

    last, made_at_once = Work(landmark, 160, 150), Rising(assets)
    assert made_at_once.follow(last, DAY)
    for _frame in range(40):
        rising.follow(last, DAY)
    assert not rising.is_at_work
    assert meshes_of(rising) == meshes_of(made_at_once)


def test_a_busy_frame_does_no_meshing_but_another_landmark_shows_at_once(player):
    first, second = player.app.village.landmarks[:2]
    rising = Rising(player.app.assets)
    rising.follow(Work(first, 10, 10), DAY)
    assert not any(rising.follow(Work(first, 20, 10), DAY, is_busy=True) for _frame in range(40))
    assert rising.follow(Work(second, 0, 0), DAY, is_busy=True)
