import itertools

import numpy as np
import pytest
from panda3d.core import NodePath

from blockwell.app import folders
from blockwell.formats.colour import Colour
from blockwell.screens.settings import options
from blockwell.store import rulesets
from blockwell.ui.kit import panels
from blockwell.ui.kit.fonts import BODY
from tests.helpers import corner, ruleset
from tests.screens.game.test_flow import QUAD, lose
from tests.screens.game.test_picture import SMALL

TINY = (200, 120)
PLACES = [
    *(
        ["Play"],
        ["Records"],
        ["How to play"],
        ["Credits"],
        ["Settings"],
        ["The pit"],
        ["Versus"],
        ["Replays"],
    ),
    *(
        ["Settings", page]
        for page in ("Handling", "Keys", "Pit keys", "Video", "Colours", "Audio", "Accessibility")
    ),
    ["Settings", "Keys", "Hold"],
]


@pytest.fixture
def title(new_player):
    return new_player(start=True, size=SMALL)


def copy_the_rules(title):
    return title.choose("Play").tap("tab").choose("Advanced", "Make your own rules").tap("escape").frame()


def depth(player):
    return len(player.app.screens)


@pytest.mark.parametrize("path", PLACES, ids="/".join)
def test_every_screen_opens_by_keys_and_by_mouse_and_goes_back(title, path):
    assert depth(title.choose(*path)) == 1 + len(path)
    assert all(hint.caps for hint in title.top.hints())
    assert depth(title.tap(*["escape"] * len(path))) == 1
    for says in path:
        title.frame().click_on(f"choose {title.top.rows.index(title.row(says))}")
    assert depth(title) == 1 + len(path)
    for _ in path:
        title.click_on("back")
    assert (depth(title), title.app.running) == (1, True)


@pytest.mark.parametrize("path", PLACES, ids="/".join)
def test_every_screen_fits_an_upright_window_with_larger_text(new_player, path):
    player = new_player(start=True, size=(400, 720))
    player.app.change("access", "large_text", True)
    for _ in player.choose(*path).top.rows:
        low, high = player.tap("arrow_down").frame().top.slot.node.find("**/text").get_tight_bounds()
        assert max(-low.x, high.x) < 195 and max(-low.z, high.z) < 355
        if depth(player) == len(path):  # the key was the prompt's answer
            break


@pytest.mark.slow
def test_opening_and_closing_every_screen_100_times_leaves_nothing_behind(new_player, window):
    def census():
        base, roots = window.base, (window.stage.root, window.stage.overlay)
        counts = [root.count_num_descendants() for root in roots]
        return (
            counts,
            len(base.task_mgr.getAllTasks()),
            base.messenger.getEvents(),
            len(base.graphicsEngine.windows),
        )

    def tour():
        for path in PLACES:
            for says in path:
                player.go_to(says).tap("enter")
            player.tap(*["escape"] * len(path))
        player.go_to("Play").tap("enter", "enter", "p", "q", "y", "b", "tab", "q", "escape", "escape").frame(
            0
        )

    empty = census()
    player = new_player(start=True, size=TINY)
    tour()
    after_one = census()
    for _ in range(99):
        tour()
    assert census() == after_one
    player.leave()
    player.leave = lambda: None
    assert census() == empty


def test_the_titles_plate_slides_to_the_chosen_row(title):
    plate = title.window.stage.overlay.find("**/plate")
    assert -title.top._step < title.tap("arrow_down").wait(3).top.chosen * plate.get_z() < 0
    assert title.wait(6).top.chosen * plate.get_z() == -title.top._step


def test_the_chosen_mode_rules_and_level_are_played_and_remembered(title, new_player):
    title.choose("Play").tap("arrow_right", "tab").go_to("Rules").tap("arrow_right", "arrow_right")
    title.go_to("Start level").tap("arrow_right", "arrow_right").choose("Start")
    session = new_player(start=True).choose("Play").tap("enter").session
    assert (session.mode.name, session.game.ruleset.name, session.game.tally.level) == (
        "marathon",
        "classic",
        2,
    )


def test_looking_through_the_records_does_not_change_the_next_game(title):
    before = title.app.settings
    title.choose("Records")
    for says in ("Rules", "Group", "Group", "Mode", "Rules", "Width"):
        was = title.row(says).value
        assert title.go_to(says).tap("arrow_left").row(says).value != was
    assert title.app.settings == before


def test_a_copied_ruleset_is_listed_and_once_broken_shows_its_error(title, player_folder):
    assert copy_the_rules(title).row("Rules").value == "my-modern.toml"
    path = player_folder / "rulesets" / "my-modern.toml"
    path.write_text(path.read_text().replace("width = 10", "width = 3"))
    assert title.choose("Start").screen == "picker"
    assert title.tap("tab").row("Rules").help.startswith("my-modern.toml: pieces.I.shape: is 4 blocks wide")
    path.write_text(path.read_text().replace("width = 3", "width = 6"))
    assert title.tap("escape", "enter").game.ruleset.size.width == 6


def test_a_long_name_is_shortened_in_its_row_and_given_whole_below(new_player, player_folder):
    title = new_player(start=True)
    name = "the rules that we play at the club on every other Friday, part 2.toml"
    copy_the_rules(title)
    (player_folder / "rulesets" / "my-modern.toml").rename(player_folder / "rulesets" / name)
    title.go_to("Rules")
    assert any(title.tap("arrow_left").row("Rules").value == name for _ in range(9))
    assert title.row("Rules").help.startswith(f"{name}: ")

    def height_of(text, room):
        sheet = title.app.sheet()
        assert sheet.text(text, 0, 0, BODY, sheet.colours.text, room=room) <= room + 0.01
        low, high = sheet.finish(NodePath("page")).find("text").get_tight_bounds()
        return high.z - low.z

    assert height_of(name, 130) > 0.6 * height_of(name, 1000)
    assert title.app.fonts.shortened(name, BODY, 200).endswith("2.toml")


def test_a_notice_of_any_length_leaves_most_of_the_window_free(new_player):
    player = new_player(size=(400, 720))
    player.app.notify("far too many words " * 200)
    low, high = player.frame().window.stage.overlay.find("notice").get_tight_bounds()
    assert high.z - low.z < 720 / 3


def test_the_folder_is_opened_or_the_player_is_told_where_it_is(title, player_folder, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert (
        str(player_folder / "rulesets")
        in title.choose("Play").tap("tab").choose("Advanced", "Open your rulesets").app.notice.text
    )
    commands = []
    monkeypatch.setattr(folders.subprocess, "Popen", lambda command, **_: commands.append(command))
    title.choose("Open your rulesets")
    assert [command[1:] for command in commands] == [[player_folder / "rulesets"]]


def test_every_value_of_every_option_is_kept(title, new_player):
    for option in (*options.HANDLING, *options.VIDEO, *options.AUDIO, *options.ACCESS):
        for value in (option.values[0], option.values[-1]):
            title.app.change(*option.place.split("."), value)
    settings = title.app.settings
    again = new_player(start=True)
    assert (again.app.settings, list(again.profile.messages)) == (settings, [])


def test_handling_is_felt_at_once_in_the_small_well_and_in_a_paused_game(player):
    player.tap("p").choose("Settings", "Handling").go_to("Repeat time").tap(*["arrow_left"] * 9)
    assert corner(player.choose("Try it").hold("arrow_left", 10).top.game)[0] == 0
    player.tap(*["escape"] * 4).wait_for_play()
    assert corner(player.hold("arrow_right", 10).game)[0] == 7


def test_a_key_is_added_its_conflict_shown_and_the_menus_still_work(player):
    player.tap("p").choose("Settings", "Keys", "Hold").tap("z").frame().choose("Hold").tap(
        "arrow_down"
    ).frame()
    assert (player.row("Reverse turn").warns, player.row("Reverse turn").help) == (
        True,
        "Z is already used for Hold.",
    )
    assert (
        player.go_to("Pause")
        .tap("enter", "p", "escape", "escape", "escape")
        .wait_for_play()
        .tap("z")
        .seen["hold"]
    )
    assert (player.tap("p").screen, player.tap("escape").screen) == ("play", "pause")
    assert player.choose("Settings", "Keys", "Reset every key").app.settings.keys == {}


@pytest.mark.parametrize(
    ("place", "value"),
    [
        *[("video.ghost", False), ("video.grid", False), ("video.previews", 2), ("video.camera", "angled")],
        *[("video.colour_t", Colour(0, 1, 1)), ("video.quality", "medium"), ("access.marks", False)],
        *[("access.high_contrast", True), ("access.large_text", True)],
    ],
)
def test_a_setting_changed_in_a_pause_changes_the_picture(new_player, place, value):
    player = new_player(size=SMALL, stack=["IOTSZJL#.."]).wait_for_play()
    before = player.picture()
    player.tap("p").app.change(*place.split("."), value)
    after = player.tap("p").wait_for_play().picture()
    assert (abs(after - before).max(axis=2) > 8).sum() > 30


def test_in_greyscale_the_marks_alone_tell_every_block_apart(new_player):
    player = new_player(stack=["IOTSZJL#.."]).wait_for_play()
    grey, marks = player.picture().mean(axis=2), []
    for column in range(8):
        y, x = player.pixel_of(column + 0.5, 0.5)
        face = grey[y - 7 : y + 8, x - 7 : x + 8]
        marks.append(face < np.percentile(face, 80) * 0.88)
    assert min((first != second).sum() for first, second in itertools.combinations(marks, 2)) > 12


def test_previews_carry_the_same_marks(new_player):
    player = new_player(piece="T", queue="IOSZJ", hold="L").wait_for_play()
    (top, left), (bottom, right) = player.pixel_of(13.8, 19), player.pixel_of(18.8, 7)
    marked = player.picture()[top:bottom, left:right]
    player.app.change("access", "marks", False)
    assert (abs(player.picture()[top:bottom, left:right] - marked).max(axis=2) > 20).sum() > 300


def flashes(player):
    """How many of ten pieces, locked within a second, are whiter as they lock."""
    count = 0
    player.picture()
    for number in range(10):
        player.tap(*["arrow_left"] * 4, *["arrow_right"] * (number % 4 * 2), "space")
        column, row, _ = player.game.last_lock.piece.cells()[0]
        count += player.picture(frames=1)[player.pixel_of(column + 0.25, row + 0.7)][0] > 120
        player.wait(6)
    return count


def test_nothing_flashes_more_than_three_times_a_second(new_player):
    assert flashes(new_player(size=SMALL, queue="O" * 11).wait_for_play()) == 3


def test_with_less_motion_nothing_flashes_dips_or_swings(new_player):
    new_player().app.change("access", "reduced_motion", True)
    player = new_player(size=SMALL, queue="O" * 11)
    assert player.window.stage.camera.get_h() == 0
    assert flashes(player.wait_for_play()) == player.find("cells").get_z() == 0


def test_a_goal_and_a_full_well_end_differently_and_a_result_shows_its_pauses(new_player, monkeypatch):
    shown = []
    monkeypatch.setattr(
        panels, "figures", lambda pairs: shown.append(dict(pairs)) or panels.Panel(0, lambda *_: None)
    )
    state = {"mode": "sprint", "stack": ["#########."] * 4, "piece": "I", "lines": 36, "size": TINY}
    won = new_player(**state).wait_for_play().tap("p", "p").wait_for_play().frame(2).tap(*QUAD)
    result = won.top
    won.wait(60).choose("Details")
    assert (result.page().title, shown[-1]["Pauses"], shown[-1]["Keys a piece"], shown[-1]["Quads"]) == (
        "Well done!",
        "1",
        "6.00",
        "1",
    )
    assert [record.ticks for record in won.profile.records.records] == [120]
    assert lose(new_player(**state).wait_for_play()).top.page().title == "Game over"


def test_a_split_is_set_against_the_best(new_player):
    state = {"mode": "sprint", "stack": ["#########."] * 4, "piece": "I", "size": TINY}
    new_player(lines=36, **state).wait_for_play().wait(60).tap(*QUAD)
    player = new_player(lines=6, **state).wait_for_play().wait(30).tap(*QUAD)
    assert player.app.notice.text == "10 rows in 0:00.50, 0.50 s ahead of your best"


def test_in_an_upright_window_a_split_waits_for_the_callout(new_player):
    player = new_player(mode="sprint", stack=["#########."] * 5, piece="I", lines=6, size=(400, 720))
    notice = player.window.stage.overlay.find("notice")
    assert player.wait_for_play().tap(*QUAD).wait(60) and notice.is_hidden()
    assert player.wait(200).app.notice.text.startswith("10 rows") and not notice.is_hidden()
    assert not player.wait(60).app.notice.text


@pytest.mark.parametrize(("menu", "last"), [("Play", "wide"), ("The pit", "copy-299.toml")])
def test_a_step_through_300_rulesets_reads_the_pieces_of_only_the_one_that_it_comes_to(
    title, player_folder, monkeypatch, menu, last
):
    (player_folder / "rulesets").mkdir(parents=True)
    for number in range(300):
        (player_folder / "rulesets" / f"copy-{number:03}.toml").write_text(
            f"# {number}\n{ruleset('pit-wild').source}"
        )
    title.choose(menu).tap("tab").go_to("Rules")
    read, parse = set(), rulesets.parse_ruleset
    monkeypatch.setattr(rulesets, "parse_ruleset", lambda text, name: read.add(name) or parse(text, name))
    assert title.tap("arrow_left").row("Rules").value == last and len(read) == 2
