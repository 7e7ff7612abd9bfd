"""Makes the fonts for the letters that Sora lacks, from Debian's fonts-inter and fonts-noto-cjk-extra.

Each holds its script's everyday letters, so that anyone's name shows, and whatever its translation uses.
"""

from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from solids import MODELS

SYSTEM = Path("/usr/share/fonts/opentype")
NOTO = SYSTEM / "noto" / "NotoSansCJK-Medium.ttc"
# Latin with Vietnamese, Greek, Cyrillic, punctuation, currencies, arrows, and the box for a missing letter.
INTER = (
    (0x20, 0x24F),
    (0x370, 0x52F),
    (0x1E00, 0x1EFF),
    (0x2010, 0x205E),
    (0x20A0, 0x21FF),
    (0x25A1, 0x25A1),
)
KANA_AND_MARKS = ((0x3000, 0x30FF), (0xFF01, 0xFF9F))
HANGUL = ((0x3131, 0x318E), (0xAC00, 0xD7A3))


def letters_in(ranges: Iterable[tuple[int, int]]) -> str:
    return "".join(chr(code) for first, last in ranges for code in range(first, last + 1))


def standard(encoding: str, rows: Iterable[int]) -> str:
    """Return the letters in some rows of a national standard."""
    codes = (bytes([0xA0 + row, 0xA0 + cell]) for row in rows for cell in range(1, 95))
    return "".join(code.decode(encoding, "ignore") for code in codes)


def used_in(language: str) -> str:
    path = MODELS.parent / "config" / "languages" / f"{language}.po"
    return path.read_text(encoding="utf-8") if path.exists() else ""


def make(name: str, source: Path, letters: str, face: int = -1) -> None:
    font = TTFont(source, fontNumber=face, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(text=letters)
    subsetter.subset(font)
    font.save(MODELS / "fonts" / f"{name}.otf")


if __name__ == "__main__":
    for weight in ("SemiBold", "Bold"):
        make(f"Inter-{weight}", SYSTEM / "inter" / f"Inter-{weight}.otf", letters_in(INTER))
    # A rare character that the other font has as an everyday one is left to it, to save room.
    japanese = letters_in(KANA_AND_MARKS) + standard("euc_jp", [1, 2, *range(16, 48)])
    chinese = standard("gb2312", [1, 3, *range(16, 56)])
    japanese += "".join(set(standard("euc_jp", range(48, 85))) - set(chinese))
    chinese += "".join(set(standard("gb2312", range(56, 88))) - set(japanese))
    make("NotoSansJP-Medium", NOTO, japanese + used_in("ja"), 0)
    make("NotoSansKR-Medium", NOTO, letters_in(HANGUL) + used_in("ko"), 1)
    make("NotoSansSC-Medium", NOTO, chinese + used_in("zh_CN"), 2)
