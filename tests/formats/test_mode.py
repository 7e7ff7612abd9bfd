import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from blockwell.errors import InputError
from blockwell.formats.fumen import FumenPage, write_fumen
from blockwell.formats.mode import FIRST_MODES, inline_mode, parse_mode
from blockwell.formats.mode_flags import ModeFlags
from blockwell.formats.mode_tables import ModeTable
from blockwell.formats.tetrominoes import Tetromino
from blockwell.play.goals import Stars
from blockwell.store.modes import find_mode, load_mode, players_modes, rules_of, save_new_mode
from tests.helpers import CONFIG, mode_setup, ruleset, setup_of, shipped

PUZZLE = """format = 1
title = "Corner"
rules = "modern"
without = ["hold", "rotate_180"]
speed = "still"

[start]
stack = ["TTTXXX...."]
queue = "IO"
then = "end"

[goal]
lines = 1
all_clears = 1

[stars]
two = { seconds = 30 }
"""
LINE = {"lines": 1}


def setup_in(text):
    return parse_mode(text, "corner").setup(ruleset("modern"))


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ({"goal": {"line": 1}}, 'goal: unknown count "line"; did you mean "lines"'),
        ({"goal": {"ticks": 1}}, 'goal: unknown count "ticks"'),
        ({"goal": {"lines": 1, "LINES": 2}}, "goal.lines: is given twice"),
        ({"limit": {"pieces": 0}}, "limit.pieces: must be a whole number from 1"),
        ({"stars": {"two": {"seconds": 5}}}, "stars: need a goal"),
        ({"goal": LINE, "stars": {"three": {"time": 5}}}, "stars.three: unknown count"),
        ({"rank": "time"}, "rank: needs a goal"),
        ({"start": {"stack": ["XXX"]}}, r"start.stack\[0\]: has 3 cells, but the well is 10 wide"),
        ({"start": {"stack": ["X........."] * 21}}, "start.stack: does not fit: it is 21 high"),
        ({"start": {"queue": "TQ"}}, 'start.queue: unknown piece "Q"'),
        ({"start": {"then": "end"}}, "start.queue: is missing"),
        ({"speed": "still", "without": ["hard_drop"]}, "speed: cannot be still"),
        ({"without": ["jump"]}, r"without\[0\]: unknown action"),
        ({"goal": {"outlined": 1}}, "goal.outlined: needs an outline"),
        (
            {"outline": {"stages": [["TT........"]]}},
            r"outline.stages\[0\]: has cells marked T that do not make",
        ),
        ({"outline": {"stages": [["IIIIIIIIII"] * 19 + ["IIIIIIIII."]]}}, "do not make whole pieces"),
        ({"goal": LINE, "deal": {"carve": 2}}, "deal.carve: needs a stack"),
        ({"deal": {"winnable": 2}}, "deal: needs a goal"),
        ({"size": "4x4x8"}, "size: needs rules"),
        ({"run": "rm"}, 'unknown key "run"'),
    ],
)
def test_a_mode_that_cannot_work_is_refused_with_its_key_and_cause(keys, error):
    with pytest.raises(InputError, match=error):
        mode_setup(**keys)


_VALUES = st.recursive(
    st.one_of(
        st.integers(-1, 9), st.booleans(), st.sampled_from(["T", "end", "still", "IIII......", "", "v115@"])
    ),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["lines", "stack", "queue", "then", "stages", "fumen", "carve", "two"]),
            inner,
            max_size=2,
        )
    ),
    max_leaves=4,
)


@given(
    st.dictionaries(st.sampled_from(ModeTable.__struct_fields__), _VALUES, max_size=3),
    st.sampled_from(["modern", "pit"]),
)
def test_any_keys_make_a_game_or_a_clear_error(keys, rules):
    try:
        setup = inline_mode(keys).setup(ruleset(rules))
        setup.check()
    except InputError as error:
        assert str(error)
    else:
        assert setup.mode.fingerprint


def test_a_file_from_windows_in_other_letters_is_the_same_mode(tmp_path):
    (tmp_path / "Corner.TOML").write_bytes(PUZZLE.swapcase().replace("\n", "\r\n").encode("utf-16"))
    file = find_mode("corner", CONFIG.modes, tmp_path)
    setup, clean = file.setup(rules_of(file)), setup_in(PUZZLE)
    assert (setup.seats, setup.fingerprint, setup.mode.stars) == (
        clean.seats,
        clean.fingerprint,
        clean.mode.stars,
    )


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("Corner", "Another", True),
        ('title = "Corner"', 'title = "Corner"\nhint = "Lay the I flat."', True),
        ("seconds = 30", "seconds = 20", True),
        ("lines = 1\nall_clears = 1", "all_clears = 1\nlines = 1", True),
        ('"IO"', '["I", "O"]', True),
        ('"IO"', '"OI"', False),
        ("lines = 1", "lines = 2", False),
        ('"hold", ', "", False),
        ("TTTXXX.", "TTTXX..", False),
    ],
)
def test_records_are_kept_by_what_decides_the_game(old, new, is_same):
    assert (setup_in(PUZZLE.replace(old, new)).fingerprint == setup_in(PUZZLE).fingerprint) is is_same


def test_a_hint_is_optional_and_as_short_as_any_other_words():
    assert mode_setup().mode.hint == ""
    assert mode_setup(hint="Lay the I flat.").mode.hint == "Lay the I flat."
    with pytest.raises(InputError, match="hint"):
        mode_setup(hint="x" * 201)


@pytest.mark.parametrize("name", FIRST_MODES)
@pytest.mark.parametrize("rules", ["modern", "pit"])
def test_the_first_modes_keep_their_records_and_say_nothing_that_their_flags_cannot(name, rules):
    setup = setup_of(name, rules)
    assert setup.fingerprint == setup.ruleset.fingerprint
    assert ModeFlags.of(setup).to_mode(setup.ruleset) == structs.replace(setup.mode, stars=Stars(), source="")


@pytest.mark.parametrize("name", CONFIG.modes)
def test_every_shipped_mode_can_be_played(name):
    assert not shipped(name).mode.about.startswith(" ")
    assert shipped(name).check() is None


def test_the_players_folder_lists_modes_and_errors_but_not_rulesets(tmp_path):
    (tmp_path / "Rules.toml").write_text(ruleset("wide").source)
    (tmp_path / "a.toml").write_text('format = 1\nrules = "RULES.toml"')
    (tmp_path / "b.toml").write_text("format = 1\n[goal]\nrows = 2")
    good, broken = players_modes(tmp_path)
    assert rules_of(good.file).fingerprint == ruleset("wide").fingerprint
    assert broken.error.startswith('b.toml: goal: unknown count "rows"')


def test_a_missing_ruleset_is_named(tmp_path):
    (tmp_path / "a.toml").write_text('format = 1\nrules = "gone.toml"')
    with pytest.raises(InputError, match=r'a.toml: rules: there is no file "gone.toml" beside this one'):
        rules_of(load_mode(tmp_path / "a.toml"))


def test_saving_never_replaces_a_file_or_leaves_the_folder(tmp_path):
    paths = [save_new_mode(PUZZLE, title, tmp_path) for title in ("../Con", "con", "?")]
    assert [path.relative_to(tmp_path).name for path in paths] == ["my-con.toml", "my-con-2.toml", "my.toml"]


def test_a_fumen_is_an_outline_by_its_colours_or_by_its_pieces():
    coloured = mode_setup(outline={"fumen": write_fumen([FumenPage.of(["XXOOOOIIII", "..OOOO...."])])})
    assert coloured.seats[0].position.layers == ("XX........",)
    assert [[target.piece for target in stage] for stage in coloured.outline] == [["I", "O", "O"]]
    pages = [
        FumenPage.of(["XX........"], Tetromino("I", 0, 3, 0)),
        FumenPage.of(["XXIIII...."], Tetromino("I", 0, 7, 0)),
        FumenPage.of([], Tetromino("O", 0, 0, 0)),
    ]
    by_pages = mode_setup(outline={"fumen": write_fumen(pages)})
    assert [[target.bits for target in stage] for stage in by_pages.outline] == [
        [0b111100],
        [0b1111000000],
        [0b110000000011],
    ]
