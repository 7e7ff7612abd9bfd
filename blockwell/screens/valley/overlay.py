"""Keeps the bar, the strip and the preview in step with the builder's work."""

import math
from collections import Counter

from blockwell.app.app import App
from blockwell.formats.colour import WHITE
from blockwell.formats.keys import PALETTE
from blockwell.i18n import _, pgettext
from blockwell.scene.base.stage import set_visible
from blockwell.scene.valley.scene import ValleyScene
from blockwell.screens.valley import words
from blockwell.screens.valley.work import Work
from blockwell.ui.kit.key_help import Cap, Hint
from blockwell.ui.kit.sheet import Slot
from blockwell.ui.valley.bar import Bar, Button, Pile, draw_bar, room_for_stamps
from blockwell.ui.valley.strip import Item, Words, draw_name, draw_sight, draw_strip
from blockwell.valley.blocks import Block
from blockwell.valley.foreground import CEILING, FOREGROUND
from blockwell.valley.tools import Design, Stamp, Tool

KEYMAP = "valley"
CAGE_PIXELS = 1.6


class Overlay:
    """All that is drawn over the valley while the player builds.

    The valley's screen calls `draw` on every frame. Each part is made again only when what it shows changes.
    """

    def __init__(self, app: App, scene: ValleyScene, work: Work) -> None:
        self._app, self._scene, self._work = app, scene, work
        self.bar = Slot(app.stage.overlay, "bar")
        self.strip = Slot(app.stage.overlay, "strip")
        self._sight = Slot(app.stage.overlay, "sight")
        self.height = 0.0
        """How much of the page's foot the bar and the strip take."""
        self._bar_top = 0.0
        self._cost: Counter[Block] = Counter()
        self.lay_out()

    def lay_out(self) -> None:
        self._shown_bar: object = None
        self._shown_strip: object = None
        self._shown_stroke: object = None
        sheet = self._app.sheet()
        draw_sight(sheet)
        self._sight.show(sheet)
        self._draw_bar()

    def action_at(self, point: tuple[float, float] | None) -> str | None:
        action = self.bar.action_at(point)
        return self.strip.action_at(point) if action is None else action

    def draw(self, covered: bool, pointed_at: str | None, sight: tuple[float, float] | None) -> None:
        """`pointed_at` is the action of the bar's button under the pointer, and `sight` is a pixel."""
        app = self._app
        set_visible(self.bar.node, not covered)
        set_visible(self.strip.node, not covered)
        set_visible(self._sight.node, not covered and sight is not None)
        if covered:
            self._scene.preview.hide()
            self._shown_stroke = None
            return
        if sight:
            x, y = ((at - side / 2) / app.stage.zoom for at, side in zip(sight, app.stage.size, strict=True))
            self._sight.node.set_pos(x, 0, -y)
        self._draw_bar()
        self._draw_preview()
        items = self._about(pointed_at) if pointed_at else self._about_the_work()
        if (items, self._bar_top) != self._shown_strip:
            self._shown_strip = (items, self._bar_top)
            sheet = app.sheet()
            self.height = app.stage.page[1] / 2 - draw_strip(sheet, app.stage.page, self._bar_top - 4, items)
            self.strip.show(sheet)

    def close(self) -> None:
        for slot in (self.bar, self.strip, self._sight):
            slot.node.remove_node()

    def _hint(self, does: str, *actions: str) -> Hint:
        return self._app.hint(KEYMAP, does, *actions, keys=1)

    # The bar

    def _draw_bar(self) -> None:
        app, work, toolbox = self._app, self._work, self._work.toolbox
        left = [work.builder.left(pile[0]) for pile in PALETTE.values()]
        in_hand = (toolbox.tool, toolbox.block, id(toolbox.stamp), work.is_picking)
        shown = (in_hand, left, work.valley.revision, work.valley.sign, [id(each) for each in work.stamps])
        if shown == self._shown_bar:
            return
        self._shown_bar = shown
        chosen = "pick" if work.is_picking else toolbox.tool
        idle = {"undo": not work.builder.can_undo(), "redo": not work.builder.can_redo()}
        buttons = [
            Button(
                action,
                _(name),
                action,
                self._hint("", action).caps,
                action == chosen,
                idle.get(action, False),
            )
            for action, (name, _use) in (*words.TOOLS.items(), *words.COMMANDS.items())
        ]
        piles = [
            Pile(blocks, self._hint("", action).caps, count)
            for (action, blocks), count in zip(PALETTE.items(), left, strict=True)
        ]
        block = None if toolbox.tool is Tool.SELECT else toolbox.block
        bar = Bar(buttons, piles, block, self._stamp_buttons() if toolbox.tool is Tool.STAMP else [])
        sheet = app.sheet()
        self._bar_top = draw_bar(sheet, app.assets.theme, app.stage.page, bar)
        title = work.valley.title
        name = _("{valley} (free)").format(valley=title) if work.valley.sign.free else title
        draw_name(sheet, app.stage.page, name, "menu")
        self.bar.show(sheet)

    def _stamp_buttons(self) -> list[Button]:
        buttons = [
            Button(
                f"stamp {place}",
                _stamp_name(stamp),
                stamp.blocks if isinstance(stamp, Stamp) else str(stamp),
                is_chosen=stamp is self._work.toolbox.stamp,
            )
            for place, stamp in enumerate(self._work.stamps)
        ]
        # What does not fit is in the list of stamps, but the one in hand always shows.
        room = room_for_stamps(self._app.stage.page) - 1
        in_hand = [button for button in buttons[room:] if button.is_chosen]
        return [*buttons[: room - len(in_hand)], *in_hand, Button("stamps", _("More"), "menu")]

    # The preview

    def _draw_preview(self) -> None:
        work, colours = self._work, self._app.assets.colours
        stroke = work.stroke
        if stroke is None:
            self._scene.preview.hide()
            self._shown_stroke = None
            self._cost = Counter()
            return
        pose = self._scene.pose()
        # The cage is as thick in the picture at any zoom. Rounding saves making it for each small step.
        thickness = 1.5 ** round(math.log(CAGE_PIXELS / pose.scale / 2, 1.5))
        shown = (work.stroke_for, thickness, self._shown_bar)
        if self._shown_stroke == shown:
            return
        self._shown_stroke = shown
        is_selecting = work.toolbox.tool is Tool.SELECT
        self._cost = Counter() if is_selecting else work.builder.cost(stroke)
        is_refused = not stroke.cell_count or bool(work.builder.stock.lacking(self._cost))
        colour = colours.threat if is_refused else WHITE
        self._scene.preview.show(
            stroke, work.cage, colours.accent if is_selecting else colour, is_refused, thickness
        )

    # The strip

    def _about(self, action: str) -> list[Item]:
        """Say what a button of the bar is for."""
        kind, _space, which = action.partition(" ")
        if kind == "take":
            block = Block[which.upper()]
            price = words.price_in_words(block, self._work.builder.left(block))
            return [Words(words.block_name(block), is_strong=True), Words(price)]
        if kind == "stamps":
            return [Words(_("See all your stamps, or bring in a .vox model."))]
        if kind == "stamp" and which:
            stamps = self._work.stamps
            stamp = stamps[min(int(which), len(stamps) - 1)]
            return [Words(_stamp_name(stamp), is_strong=True), Words(_stamp_use(stamp))]
        name, use = words.COMMANDS.get(action) or words.TOOLS[Tool(action)]
        return [Words(_(name), is_strong=True), self._hint(_(use), action)._replace(action="")]

    def _about_the_work(self) -> list[Item]:
        work, toolbox = self._work, self._work.toolbox
        if work.is_picking:
            return [Words(_("Click a block to take its kind.")), self._hint(_("Cancel"), "leave")]
        if toolbox.tool is Tool.STAMP:
            name, use = _stamp_name(toolbox.stamp), _stamp_use(toolbox.stamp)
        elif toolbox.tool is Tool.SELECT:
            name, use = map(_, words.TOOLS[Tool.SELECT])
        else:
            name, use = words.block_name(toolbox.block), words.use_of(toolbox.tool, toolbox.block)
        items: list[Item] = [Words(name, is_strong=True)]
        if work.stroke and (work.is_dragging or work.selection):
            width, height, depth = work.cage.size
            if toolbox.tool is Tool.WALLS:  # Their footing does not count.
                height = min(height, toolbox.height)
            items.append(
                Words(_("{width} by {depth}, {height} high").format(width=width, depth=depth, height=height))
            )
        elif not self._app.keyboard.is_pad:
            items.append(Words(use))
        items += self._costs()
        if work.stroke and self._is_too_near():
            items.append(Words(_("This is too near the well to show during a game."), warns=True))
        return [*items, *(hint for hint in self._hints() if hint.caps)]

    def _costs(self) -> list[Item]:
        lacking = self._work.builder.stock.lacking(self._cost)
        items: list[Item] = []
        for colour, count in self._cost.items():
            if colour in lacking:
                text = _("{stock:,} of {count:,}").format(stock=count - lacking[colour], count=count)
            else:
                text = f"{count:,}" if count > 0 else _("{count:,} back").format(count=-count)
            items.append(
                Words(text, warns=colour in lacking, cube=self._app.assets.theme.block_colour(colour))
            )
        return items

    def _is_too_near(self) -> bool:
        work = self._work
        assert work.stroke
        places_some = work.stroke.cell_count and work.stroke.after[work.stroke.changed].any()
        near = work.cage.within(FOREGROUND)
        return (
            bool(places_some) and not work.valley.name.plain and 0 not in near.size and near.high[1] > CEILING
        )

    def _hints(self) -> list[Hint]:
        work, toolbox, hint = self._work, self._work.toolbox, self._hint
        is_pad = self._app.keyboard.is_pad

        def gesture(how: str, does: str) -> Hint:
            return Hint([Cap(how, how)], does)

        if work.selection:
            return [
                hint(_("Copy"), "turn" if is_pad else "copy"),
                hint(_("Cut"), "cut"),
                hint(_("Keep as a stamp"), "keep"),
                hint(_("More"), "menu") if is_pad else hint(_("Cancel"), "leave"),
            ]
        hints = (
            [hint(_("Hold to draw") if toolbox.drags else pgettext("tool", "Use"), "use")] if is_pad else []
        )
        if toolbox.tool in (Tool.WALLS, Tool.BOX):
            height = _("Depth {count}") if toolbox.block is Block.AIR else _("Height {count}")
            if work.is_dragging and not is_pad:
                hints.append(gesture(pgettext("mouse", "Wheel"), height.format(count=toolbox.height)))
            else:
                hints += [hint(height.format(count=toolbox.height), "higher"), hint(_("Less"), "lower")]
        elif toolbox.tool is Tool.STAMP and toolbox.stamp not in (Design.BRIDGE, Design.FENCE):
            hints += [hint(_("Turn"), "turn"), hint(_("Mirror"), "mirror")]
            hints += [hint(_("Raise"), "higher"), hint(_("Lower"), "lower")]
        if work.is_dragging:
            hints.append(hint(_("Cancel"), "leave"))
        elif is_pad:
            lower_row = _("Stamp") if toolbox.tool is Tool.STAMP else _("Block")
            hints += [hint(_("Tool"), "last_tool", "next_tool"), hint(lower_row, "last_block", "next_block")]
        elif not hints:
            hints.append(gesture(_("Right drag"), pgettext("camera", "Orbit")))
            hints.append(hint(pgettext("camera", "Pan"), "pan_ahead", "pan_left", "pan_back", "pan_right"))
        return hints


def _stamp_name(stamp: Design | Stamp) -> str:
    return stamp.title if isinstance(stamp, Stamp) else _(words.DESIGNS[stamp][0])


def _stamp_use(stamp: Design | Stamp) -> str:
    return _("Click to put it down.") if isinstance(stamp, Stamp) else _(words.DESIGNS[stamp][1])
