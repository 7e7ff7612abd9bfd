import codecs
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from blockwell import load_ruleset
from blockwell.errors import InputError
from blockwell.formats.ruleset import parse_ruleset
from tests.helpers import game_with, play

SAMPLE = Path(__file__).parent.parent / "samples" / "ruleset-1.toml"
TEXT = SAMPLE.read_text()


def test_a_format_1_file_still_plays():
    game = game_with(["#########."] * 4, rules=load_ruleset(SAMPLE), piece="I")
    assert play(game, "rotate_cw right*4 hard_drop")["score"] == 2834


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("width = 10", "widht = 10", 'well: unknown key "widht"; did you mean "width"?'),
        ("format = 1", "format = 1\ngravity = 2", 'unknown key "gravity"'),
        ('[".#.", "###", "..."]', '[".#.", "####", "..."]', "pieces.T.shape: is ragged: row 2 has 4 cells"),
        ("width = 10", "width = 3", "pieces.I.shape: is 4 blocks wide, wider than the well"),
        (
            "[1000, 793",
            "[1000, -793",
            "falling.row_ms[1]: must be a whole number from 0 to 600,000, not -793",
        ),
        ("delay_ticks = 30", "delay_ticks = -1", "locking.delay_ticks: must be a whole number from 1"),
        ("width = 10", "width = 100000", "well.width: must be a whole number from 2 to 40"),
        ("width = 10", "width = true", "well.width: must be a whole number from 2 to 40, not true"),
        ("height = 20", "", "well.height: is missing"),
        ("height = 20", "height = 20\nHeight = 21", "well.height: is given twice"),
        ('["##", "##"]', '["..", ".."]', "pieces.O.shape: must have 1 to 16 blocks"),
        ('["##", "##"]', '["###", "###"]', "pieces.O.shape: is 3 wide and 2 high; pad it"),
        ('["##", "##"]', '["@@", "##"]', "pieces.O.shape: has more than one pivot"),
        ('["##", "##"]', '["#x", "##"]', 'pieces.O.shape: row 1 has "x"'),
        ('kicks = "none"', 'kicks = "short"', 'pieces.O.kicks: unknown kick table "short"'),
        ('kicks = "none"', "spins = true", "pieces.O.spins: needs a T"),
        ('kicks = "none"', 'colour = "blue"', "pieces.O.colour: must be a colour"),
        ("O = {", "X = {", "pieces.X: X stands for a grey block"),
        ("O = {", "OO = {", "pieces.OO: a piece's name must be one letter"),
        ("0-2 =", "0-4 =", 'kicks.default: unknown turn "0-4"'),
        ('"hold",', '"jump",', 'actions[8]: unknown action "jump"'),
        ('kind = "bag"', 'kind = "luck"', 'deal.kind: unknown value "luck"; it can be bag, weighted'),
        ("[falling]", "[falling]\nrow_ticks = [1]", "falling: needs either row_ms or row_ticks"),
        ("use_sdf = true", "use_sdf = true\nrow_ms = 4", "soft_drop: takes only one of"),
        ("first = 1", "first = 5\nlast = 4", "levels.last: is below levels.first"),
        ("format = 1", "format = 2\nwarp = true", "format: this file is from a newer Blockwell"),
        ("format = 1", "", "format: is missing"),
        ('kind = "bag"', "kind = \u201cbag\u201d", "use straight quotes"),
        ("width = 10", "width = ", "line 9, column 9: is not valid TOML"),
        pytest.param("format = 1", "deep = " + "[" * 5000, "is nested too deeply", id="deep list"),
        pytest.param("format = 1", "a." * 50_000 + "a = 1", "has a key nested more than", id="deep key"),
        pytest.param("format = 1", "#" * 300_000, "is larger than the limit of 256 KiB", id="large"),
    ],
)
def test_a_wrong_ruleset_is_refused_with_file_key_and_cause(tmp_path, right, wrong, message):
    path = tmp_path / "mine.toml"
    path.write_text(TEXT.replace(right, wrong, 1), encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        load_ruleset(path)
    assert str(refusal.value).startswith(f"{path}: ")
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("modren", 'did you mean "modern"'),
        ("gone.toml", "gone.toml: cannot be read"),
        ("", "unknown ruleset"),
    ],
)
def test_a_ruleset_that_is_not_there_is_named(name, message):
    with pytest.raises(InputError, match=message):
        load_ruleset(name)


ACCENTED = TEXT.replace("Hold, five", "Très bien, five")


@pytest.mark.parametrize(
    "raw",
    [
        codecs.BOM_UTF8 + ACCENTED.encode(),
        ACCENTED.replace("\n", "\r\n").encode("cp1252"),
        ACCENTED.replace("\n", "\r").encode(),
        *(ACCENTED.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        ACCENTED.replace("[well]\nwidth = 10", "[Well]\nWIDTH = 10.0").replace('"bag"', '" Bag "').encode(),
    ],
    ids=range(8),
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, raw):
    path = tmp_path / "mine.toml"
    path.write_bytes(raw)
    assert structs.replace(load_ruleset(path), source=ACCENTED) == parse_ruleset(ACCENTED, "mine")


LINES = [line for line in TEXT.splitlines() if line]
VALUES = ["0", "1", "-1", "2", "4", "80", "1e400", "true", '""', "[]", "[0]", "[[0, 8]]", "{}", "2001-01-01"]


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.integers(0, len(LINES) - 1), st.sampled_from(VALUES) | st.text()), min_size=1, max_size=2
    )
)
def test_a_mangled_ruleset_is_refused_or_can_be_played(changes):
    lines = LINES.copy()
    for at, value in changes:
        lines[at] = f"{lines[at].partition('=')[0]}= {value}" if "=" in lines[at] else ""
    with suppress(InputError):
        game = game_with(rules=parse_ruleset("\n".join(lines), "mangled"))
        seen = play(game, "rotate_cw +left 70 hold rotate_180 +soft_drop 50 hard_drop*400")
        assert seen["pieces"] > 0 or "hard_drop" not in game.ruleset.actions


@pytest.mark.parametrize("line", ["x = {%s = 1}", "x = {y = 1, %s = 1}", "[[%s]]"])
def test_a_key_nested_too_deep_is_refused_wherever_it_stands(line):
    with pytest.raises(InputError, match="nested more than 16 deep"):
        parse_ruleset(line % ".".join("a" * 60_000), "mine")
