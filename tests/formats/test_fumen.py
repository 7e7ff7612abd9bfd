import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.errors import InputError
from blockwell.formats import diagrams
from blockwell.formats.fumen import FumenPage, read_fumen, write_fumen
from blockwell.formats.tetrominoes import LETTERS, Tetromino, tetromino_of
from tests.helpers import enter, game_with, play, ruleset, timeline_of

EMPTY_PAGE = "v115@vhAAgH"
pieces = st.builds(
    Tetromino, st.sampled_from(LETTERS), st.integers(0, 3), st.integers(2, 7), st.integers(2, 20)
)
stacks = st.lists(st.text("...IOTSZJLX", min_size=10, max_size=10), max_size=23)
pages = st.builds(FumenPage.of, stacks, st.none() | pieces, st.text(max_size=12))


@given(st.lists(pages, min_size=1, max_size=5), st.sampled_from([0, 1, 64, 65, 130]))
def test_what_is_written_reads_back_the_same(some, repeats):
    written = [FumenPage()] * repeats + some
    code = write_fumen(written)
    assert read_fumen(code) == written
    assert not code.endswith("?") and {len(part) for part in code.split("?")[:-1]} <= {47}


def test_the_plainest_codes_are_the_communitys():
    assert write_fumen([FumenPage()]) == EMPTY_PAGE
    assert write_fumen([FumenPage(piece=Tetromino("I", 0, 4, 0))]) == "v115@vhARQJ"


@pytest.mark.parametrize(
    "text",
    [
        "https://example.com/?v115@vhARQJ",
        "see example.com/#?d=D115@vh?A\r\n RQJ&x=1",
        "m115%40vhARQJ#english.js",
    ],
)
def test_a_code_is_found_in_an_address(text):
    assert read_fumen(text)[0].piece.cells() == [(3, 0), (4, 0), (5, 0), (6, 0)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "is not a fumen"),
        ("v105@7eAA4G", "an older version of fumen, v105"),
        ("v115@", "page 1: the code is cut short"),
        ("v115@vhAAgHvh", "page 2: the code is cut short"),
        ("v115@vh!AgH", 'character 3 of the code, "!", is not a fumen digit'),
        ("v115@AevhAgH", "past the end"),
        ("v115@AAuhAgH", "no such colour"),
        ("v115@vhARAA", "the I piece locks outside the field"),
        pytest.param(EMPTY_PAGE + "vhAAAA" * 20_000, "limit of 20,000 pages", id="pages"),
        pytest.param("A" * 1_000_001, "limit of 1,000,000 characters", id="length"),
    ],
)
def test_a_broken_code_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_fumen(text)


def test_a_quiz_moves_on_with_each_piece_and_sets_the_hold_and_the_queue():
    code = write_fumen([FumenPage(piece=Tetromino("O", 0, 0, 0), comment="#Q=[](T)OSZ")]) + "vhAAAA"
    position = diagrams.position_on(read_fumen(code), 1, ruleset("modern"))
    assert (position.hold, position.queue, position.layers) == ("T", ("S", "Z"), ("OO........",) * 2)


@pytest.mark.parametrize("rules", ["modern", "retro", "arcade"])
def test_every_facing_of_every_ruleset_has_a_fumen_piece_with_the_same_cells(rules):
    for name in LETTERS:
        game = game_with(rules=rules, piece=name)
        for _ in range(4):
            play(game, "rotate_cw")
            assert tetromino_of(game.piece).under(game.ruleset).cells() == game.piece.cells()


def test_a_game_is_exported_a_page_a_piece_and_the_timeline_stays_where_it_is():
    timeline = timeline_of(stack=["XXXX..XXXX"], piece="O", queue="TI")
    seen = enter(timeline, "hard_drop left*3 hard_drop 5 right*3 hard_drop left")
    read = read_fumen(write_fumen(diagrams.pages_of(timeline, timeline.now)))
    assert [page.piece and page.piece.letter for page in read] == ["O", "T", "I", None]
    assert read[-1].layers()[::-1] == seen["stack"] and enter(timeline, "") == seen


def test_a_script_takes_the_stack_and_the_piece_from_a_page():
    code = write_fumen([FumenPage(), FumenPage.of(["XX.LLL...."], Tetromino("T", 1, 2, 2))])
    seen = play(game_with(fumen=code, page=2), "")
    assert (seen["stack"], seen["piece"], seen["facing"]) == (["XX.LLL...."], "T", 1)
    with pytest.raises(InputError, match=r"state\.fumen: has no page 3; its pages are 1 to 2"):
        game_with(fumen=code, page=3)


@pytest.mark.parametrize(
    "text",
    [
        "[my board](https://example.com/?{})",
        "{} what now",
        "Try {}.",
        '"{}"',
        "`{}`",
        "<https://example.com/?{}>",
        "<Sam> look: {}\n<Kim> nice one",
    ],
)
@given(st.lists(pages, min_size=1, max_size=3))
def test_a_code_is_found_among_other_words(text, written):
    assert read_fumen(text.format(write_fumen(written))) == written


def test_version_110_has_a_field_that_is_two_rows_lower():
    assert read_fumen("v110@7eAA4G") == [FumenPage()]


@pytest.mark.parametrize("quiz", ["#Q=[O](L)JSTZI", "#Q=[O](L)JS TZI", "#q= [o] (l) js tzi ; Go left"])
def test_spaces_and_letter_case_do_not_matter_in_a_quiz(quiz):
    position = diagrams.position_on([FumenPage(comment=quiz)], 0, ruleset("modern"))
    assert (position.hold, "".join(position.queue)) == ("O", "LJSTZI")


def test_only_pages_that_lock_deal_a_piece():
    falling = [FumenPage(piece=Tetromino("T", 0, 4, row), locks=False) for row in (9, 5)]
    locking = [FumenPage(piece=Tetromino(letter, 0, 4, 0)) for letter in "TOL"]
    assert diagrams.position_on(falling + locking, 0, ruleset("modern")).queue == tuple("TOL")
