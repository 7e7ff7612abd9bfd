"""The catalogues are whole and right, and the right one is chosen."""

import subprocess
import sys
from functools import cache

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell import i18n
from blockwell.errors import InputError
from blockwell.store.languages import ENGLISH, language_for, language_names, places_in, read_catalogue, speak
from blockwell.ui.kit.faces import MISSING, can_write, runs_of
from blockwell.ui.kit.fonts import writable
from blockwell.ui.kit.wrapping import wrap
from release.messages import FOLDER, ROOT, all_messages, message_of

TRANSLATED = [code for code in language_names() if code != ENGLISH]
SMALL = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
SMALL += 'msgid "Seed {seed}"\nmsgstr "Zähler {seed}"\n'
messages = cache(all_messages)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_is_whole_and_right(language):
    entries = polib.pofile(str(FOLDER / f"{language}.po"))
    assert entries.metadata["Language"] == language
    assert {message_of(entry) for entry in entries.translated_entries()} ^ messages().keys() == set()
    assert len(entries) == len(messages())
    plural = read_catalogue(FOLDER / f"{language}.po").plural
    for entry in entries:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert places_in(forms[-1]) == places_in(entry.msgid) | places_in(entry.msgid_plural), entry.msgid
        assert not entry.msgid_plural or len(forms) == len(set(map(plural, range(200))))
        for form in forms:
            assert can_write(form) and form.isprintable(), form
            assert not any(
                name in form.lower()
                for name in ("tetris", "\u0442\u0435\u0442\u0440\u0438\u0441", "テト", "테트", "俄罗斯")
            )


def test_every_file_is_named_and_the_english_can_be_written():
    assert sorted(path.stem for path in FOLDER.glob("*.po")) == sorted(TRANSLATED)
    assert all(map(can_write, [*language_names().values(), *(message.text for message in messages())]))


def test_the_added_fonts_are_under_4_mb():
    assert sum(path.stat().st_size for path in ROOT.glob("models/fonts/[IN]*.otf")) < 4_000_000


@pytest.mark.parametrize(
    ("setting", "environment", "language"),
    [
        ("auto", {}, "en"),
        ("auto", {"LANG": "de_AT.UTF-8"}, "de"),
        ("auto", {"LANG": "de_DE.UTF-8", "LC_ALL": "C.UTF-8"}, "de"),
        ("auto", {"LANGUAGE": "nl:ja:en", "LANG": "de_DE"}, "ja"),
        ("auto", {"LANGUAGE": "en_GB", "LANG": "de_DE"}, "en"),
        ("auto", {"LANG": "pt_PT@euro"}, "pt_BR"),
        ("zh-Hans", {"LANG": "de_DE"}, "zh_CN"),
        ("../klingon", {"LANG": "ko_KR"}, "ko"),
    ],
)
def test_the_language_is_the_settings_or_else_the_systems(monkeypatch, setting, environment, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert language_for(setting) == language


def test_russian_has_three_plurals():
    speak("ru")
    assert len({i18n.ngettext("{count} game", "{count} games", count) for count in (1, 2, 5, 21)}) == 3


def test_the_command_line_stays_in_english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    done = subprocess.run(
        [sys.executable, "-m", "blockwell", "play", "--mode", "x"], capture_output=True, text=True
    )
    assert "unknown mode" in done.stderr


@pytest.mark.parametrize(
    "saved", [SMALL.encode(), SMALL.replace("\n", "\r\n").encode("utf-8-sig"), SMALL.encode("utf-16")]
)
def test_a_catalogue_reads_however_it_was_saved(tmp_path, saved):
    (tmp_path / "x.po").write_bytes(saved)
    assert read_catalogue(tmp_path / "x.po").gettext("Seed {seed}") == "Zähler {seed}"


@pytest.mark.parametrize("wrong", ["{saat}", "{seed", "{seed.real}", 'a " b'])
def test_a_fault_in_a_catalogue_is_told_with_its_line(tmp_path, wrong):
    (tmp_path / "x.po").write_text(SMALL.replace("hler {seed}", wrong), encoding="utf-8")
    with pytest.raises(InputError, match=r"x\.po.*line [45]"):
        read_catalogue(tmp_path / "x.po")


@pytest.mark.parametrize(
    "name", ["Zoe\u0308", "Nguyễn", "\u0407\u0436\u0430\u043a", "\u03a9\u03bc", "澤田さん", "鑫姗", "똠방"]
)
def test_anyones_name_has_its_letters(name):
    assert MISSING not in "".join(run for _family, run in runs_of(writable(name)))


def test_a_letter_that_no_font_has_is_a_box():
    assert [run for _family, run in runs_of("a\U0001f600")] == ["a", MISSING]


@pytest.mark.parametrize(
    ("text", "room", "lines"),
    [
        ("one two three", 7, ["one two", "three"]),
        ("Tu es sûr ? Oui", 9, ["Tu es", "sûr ? Oui"]),
        ("行を消す。次へ", 4, ["行を消", "す。次へ"]),
        ("次はホールド", 4, ["次は", "ホールド"]),
        ("줄을 지우세요", 5, ["줄을", "지우세요"]),
        ("abcdefg h", 3, ["abc", "def", "g h"]),
    ],
)
def test_lines_break_as_each_language_does(text, room, lines):
    assert wrap(text, room, len) == lines


@given(st.text("ab -?«消。ホ「", max_size=40), st.integers(1, 12))
def test_wrapping_loses_nothing_and_every_line_fits(text, room):
    lines = wrap(text, room, len)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(len, lines)) <= room
