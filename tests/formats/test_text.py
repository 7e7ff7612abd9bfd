import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.errors import InputError
from blockwell.formats.text import decode
from blockwell.formats.typed import convert, show

WORDS = 'title = "Caf\xe9"\n'


@given(
    st.text(st.characters(min_codepoint=32, exclude_categories=["Cs", "Cf"])),
    st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]),
    st.sampled_from(["", "\ufeff"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_text_reads_the_same_in_any_encoding_with_or_without_a_mark(more, encoding, mark, line_end):
    saved = (mark + WORDS + more).replace("\n", line_end).encode(encoding)
    assert decode(saved) == WORDS + more


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_windows_1252_byte_is_read_with_or_without_a_utf_8_mark(mark):
    assert decode(mark + WORDS.encode("cp1252")) == WORDS


def test_text_that_is_cut_in_the_middle_of_a_character_says_so():
    with pytest.raises(InputError, match="cut short: it does not read as UTF-16"):
        decode(WORDS.encode("utf-16")[:-1])


@pytest.mark.parametrize("value", [7, "7", "seven", None])
def test_a_union_takes_any_of_its_members(value):
    assert convert(value, int | str | None) == value


def test_a_union_that_fits_no_member_says_what_each_wants():
    with pytest.raises(InputError, match=r"in quotes, not true; must be a whole number, not true"):
        convert(True, int | str)


@pytest.mark.parametrize(("value", "shown"), [(1.5, "1.5"), ({}, "a table"), ([1], "a list of 1")])
def test_a_value_is_shown_as_what_it_is(value, shown):
    assert show(value) == shown


def test_a_fraction_is_asked_for_as_a_number():
    with pytest.raises(InputError, match='must be a number, not "fast"'):
        convert("fast", float)
