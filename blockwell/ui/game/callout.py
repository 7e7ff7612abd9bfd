"""The slanted plate that names a clear."""

from typing import Any

import panda3d.core as p3d

from blockwell.i18n import N_, _, ngettext, pgettext
from blockwell.play.session import LastAttack
from blockwell.rules.events import Locked, Scored
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.easing import Stopwatch, out_back, share
from blockwell.ui.kit.fonts import Fonts, Style
from blockwell.ui.kit.sheet import Sheet, Slot

GROW_SECONDS, STAY_SECONDS, FADE_SECONDS = 0.14, 0.9, 0.2
SECONDS = GROW_SECONDS + STAY_SECONDS + FADE_SECONDS
SHORT, LONG, DETAIL = Style("ExtraBold", 44), Style("ExtraBold", 26), Style("Bold", 15)
HEIGHT, DETAIL_HEIGHT = 54, 27
SPARKS = ((-14, -9, 10), (-27, 17, 6), (-19, 42, 8), (12, -18, 6), (-34, -3, 4))
# The name of each spin, by the number of lines that it cleared.
_SPINS = (
    N_("{piece}-SPIN"),
    N_("{piece}-SPIN SINGLE"),
    N_("{piece}-SPIN DOUBLE"),
    N_("{piece}-SPIN TRIPLE"),
    N_("{piece}-SPIN QUAD"),
)
_MINI_SPINS = (
    N_("MINI {piece}-SPIN"),
    N_("MINI {piece}-SPIN SINGLE"),
    N_("MINI {piece}-SPIN DOUBLE"),
    N_("MINI {piece}-SPIN TRIPLE"),
    N_("MINI {piece}-SPIN QUAD"),
)


def words_for(scored: Scored, in_pit: bool = False, attack: LastAttack | None = None) -> list[str]:
    """Return the headline of a callout and then its details. A plain single is no news, and gets no words.

    In a match the rows of the `attack` take the place of the points, which count for nothing there.
    """
    lock = scored.lock
    words = []
    if lock.all_clear:
        words.append(_("ALL CLEAR"))
    if lock.spin != "none":
        words.append(_spin_name(lock, in_pit))
    elif lock.lines > 1:
        words.append(_clear_name(lock.lines, in_pit))
    if scored.back_to_back:
        words.append(_("BACK TO BACK"))
    if scored.combo:
        words.append(_("COMBO {count}").format(count=scored.combo))
    if attack is None:
        if words:
            words.append(f"+{scored.points:,}")
        return words
    blocked = ngettext("{count} ROW BLOCKED", "{count} ROWS BLOCKED", attack.cancelled)
    sent = ngettext("{count} ROW SENT", "{count} ROWS SENT", attack.sent)
    if in_pit:
        blocked = ngettext("{count} LAYER BLOCKED", "{count} LAYERS BLOCKED", attack.cancelled)
        sent = ngettext("{count} LAYER SENT", "{count} LAYERS SENT", attack.sent)
    if attack.cancelled:
        words.append(blocked.format(count=attack.cancelled))
    if attack.sent:
        words.append(sent.format(count=attack.sent))
    return words


def _short_clear_names() -> tuple[str, ...]:
    """Return the names of clears of one to four lines."""
    return (
        pgettext("clear", "SINGLE"),
        pgettext("clear", "DOUBLE"),
        pgettext("clear", "TRIPLE"),
        pgettext("clear", "QUAD"),
    )


def _clear_name(lines: int, in_pit: bool) -> str:
    names = _short_clear_names()
    if lines <= len(names):
        return names[lines - 1]
    if in_pit:
        return ngettext("{count} LAYER", "{count} LAYERS", lines).format(count=lines)
    return ngettext("{count} ROW", "{count} ROWS", lines).format(count=lines)


def _spin_name(lock: Locked, in_pit: bool) -> str:
    lines = lock.lines
    mini = lock.spin == "mini"
    if lines < len(_SPINS):
        name = _(_MINI_SPINS[lines] if mini else _SPINS[lines])
    elif in_pit and mini:
        name = ngettext("MINI {piece}-SPIN {count} LAYER", "MINI {piece}-SPIN {count} LAYERS", lines)
    elif in_pit:
        name = ngettext("{piece}-SPIN {count} LAYER", "{piece}-SPIN {count} LAYERS", lines)
    elif mini:
        name = ngettext("MINI {piece}-SPIN {count} ROW", "MINI {piece}-SPIN {count} ROWS", lines)
    else:
        name = ngettext("{piece}-SPIN {count} ROW", "{piece}-SPIN {count} ROWS", lines)
    return name.format(piece=lock.piece.shape.name, count=lines)


class Callout:
    """Pops up the name of a clear, and fades it out. A new clear replaces the one that is showing."""

    def __init__(self, surface: "p3d.NodePath[Any]", assets: Assets) -> None:
        self._assets = assets
        self._slot = Slot(surface, "callout")
        self._watch = Stopwatch(SECONDS)
        self._words: list[str] = []
        self._frames_to_wait = 0
        """The words are written in a clear's third frame: the first is busy and the second sets numbers."""
        self._posed: object = None

    def lay_out(self, fonts: Fonts, right: float | None, room: float, height: float) -> None:
        """Place the callout with its right edge at `right`, or in the centre if that is None."""
        self._fonts = fonts
        self._right = right
        self._room = room
        self._height = height
        self._upright = right is None
        # The first use of a letter is slow, so measure the usual ones now rather than during play.
        for name in _short_clear_names():
            fonts.width(name, SHORT)
        for detail in (_("BACK TO BACK"), _("COMBO {count}").format(count=""), "+,0123456789"):
            fonts.width(detail, DETAIL)
        self._write()

    def show(self, scored: Scored, now: float, in_pit: bool, attack: LastAttack | None) -> None:
        if words := words_for(scored, in_pit, attack):
            self._words = words
            self._frames_to_wait = 3
            self._watch.start(now)

    @property
    def is_showing(self) -> bool:
        return bool(self._words)

    def clear(self) -> None:
        self._words = []
        self._write()

    def draw(self, now: float) -> None:
        if (elapsed := self._watch.read(now)) is None:
            return
        self._frames_to_wait -= 1
        if not self._frames_to_wait:
            self._write()
        grown = 1 if self._assets.settings.access.reduced_motion else share(elapsed, GROW_SECONDS)
        faded = share(elapsed, FADE_SECONDS, GROW_SECONDS + STAY_SECONDS)
        # A hundredth moves its edges by a pixel. Less would cost a redrawing, and would not be seen.
        scale = round(0.8 + 0.2 * out_back(grown), 2)
        if (scale, faded) != self._posed:
            self._posed = (scale, faded)
            self._slot.node.set_scale(scale)
            self._slot.node.set_alpha_scale(1 - faded)
        if elapsed == SECONDS:
            self.clear()

    def _write(self) -> None:
        if not self._words:
            self._slot.show(None)
            return
        sheet = Sheet(self._assets, self._fonts)
        colours = self._assets.colours
        headline, *details = self._words
        style = SHORT if self._fonts.width(headline, SHORT) <= min(self._room - 44, 190) else LONG
        width = min(self._fonts.width(headline, style) + 48, self._room)
        left, top = -width / 2, -HEIGHT / 2
        sheet.plate(left + 3, top + 5, width, HEIGHT, colours.shadow, 0.55, slant=14)
        sheet.plate(left, top, width, HEIGHT, colours.accent, slant=14)
        sheet.text(headline, 0, 0, style, colours.panel, room=width - 30)
        for dx, dy, size in SPARKS:
            sheet.plate(left + dx, top + dy, size, size, colours.accent if size > 6 else colours.text, cut=1)
        for row, line in enumerate(self._wrapped(details)):
            wide = min(self._fonts.width(line, DETAIL) + 32, self._room - 8)
            x = -wide / 2 if self._upright else width / 2 - 14 - 7 * row - wide
            y = HEIGHT / 2 + row * DETAIL_HEIGHT
            sheet.plate(x, y, wide, DETAIL_HEIGHT, colours.panel, slant=7)
            sheet.text(line, x + wide / 2, y + DETAIL_HEIGHT / 2, DETAIL, colours.text, room=wide - 20)
        self._slot.show(sheet)
        self._slot.node.set_pos(0 if self._right is None else self._right - width / 2, 0, self._height)

    def _wrapped(self, details: list[str]) -> list[str]:
        lines = details[:1]
        for detail in details[1:]:
            longer = f"{lines[-1]}   {detail}"
            if self._upright or self._fonts.width(longer, DETAIL) <= min(self._room - 40, 230):
                lines[-1] = longer
            else:
                lines.append(detail)
        return lines
