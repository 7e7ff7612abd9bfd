"""What the builder is doing: the tool in hand, the drag under way, and what is selected."""

from collections import Counter
from pathlib import Path

import numpy as np

from blockwell.app.app import App
from blockwell.formats.keys import PALETTE
from blockwell.i18n import _
from blockwell.screens.valley.words import what_is_lacking
from blockwell.store.trace import Trace
from blockwell.valley.blocks import AS_PLACEABLE, Block
from blockwell.valley.boxes import Box
from blockwell.valley.building import Builder
from blockwell.valley.picking import Vector, pick, pick_or_water
from blockwell.valley.strokes import Stroke
from blockwell.valley.tools import Design, Gesture, Ray, Stamp, Tool, Toolbox, copy_of, one_block
from blockwell.valley.world import Valley
from blockwell.village.sites import SITES

BLOCKS = [block for pile in PALETTE.values() for block in pile]


class Work:
    """Turns the builder's commands and gestures into strokes, and tells them what came of each.

    The valley's screen owns it, and gives it the ray under the pointer through `aim`. Every change to the
    valley goes through `builder`. `stroke` is always what letting go of the button would do.
    """

    def __init__(self, app: App, valley: Valley, trace: Trace | None) -> None:
        self._app = app
        self._trace = trace
        self.valley = valley
        self.builder = Builder(valley, app.valleys.stock)
        self.toolbox = Toolbox()
        self.own_stamps: dict[Path, Stamp] = app.valleys.stamps.load()
        self.landmarks = [
            Stamp(_(site.title), app.valleys.village.stamp_of(stage))
            for stage, site in enumerate(SITES[: app.village.standing.built])
        ]
        self.gesture: Gesture | None = None
        self.stroke: Stroke | None = None
        self.is_dragging = False
        self.is_picking = False
        """Whether the next click takes a block's kind."""
        self.selection: Gesture | None = None
        self.subject: Vector | None = None
        """The middle of the last stroke, which is what the builder is most likely looking at."""
        self._ray: Ray | None = None
        self.stroke_for: object = None
        """All that `stroke` depends on. It is made again only when this changes."""
        self._commands = 0
        if trace:
            trace.start_again()
            trace.note(valley.observe())

    @property
    def stamps(self) -> list[Design | Stamp]:
        copied = self._app.valleys.stamps.copied
        return [*Design, *([copied] if copied else []), *self.own_stamps.values(), *self.landmarks]

    @property
    def cage(self) -> Box:
        """The box round what the stroke would change or, if it would change nothing, round the drag."""
        assert self.gesture and self.stroke
        if not self.stroke.cell_count:
            return Box.between(self.gesture.start, self.gesture.end)
        return Box.round(self.stroke.changed).shifted(self.stroke.box.low)

    # Gestures

    def aim(self, ray: Ray | None) -> None:
        """Follow the pointer. During a drag, that moves its end."""
        toolbox, valley = self.toolbox, self.valley
        if self.is_dragging:
            assert self.gesture
            if ray and ray != self._ray:
                self.gesture = toolbox.drag(valley, self.gesture, ray)
        elif self.selection:
            self.gesture = self.selection
        elif ray is None or self.is_picking:
            self.gesture = None
        else:
            self.gesture = toolbox.begin(valley, ray)
        self._ray = ray
        # A selection can be slow to find, so none is looked for until the button is down.
        is_idle = toolbox.tool is Tool.SELECT and not (self.is_dragging or self.selection)
        gesture = None if is_idle else self.gesture
        stroke_for = gesture and (
            (gesture.hit.block, gesture.hit.space, gesture.end),
            (round(toolbox.heading / 90), valley.revision, self._commands),
        )
        if stroke_for != self.stroke_for:
            self.stroke_for = stroke_for
            self.stroke = gesture and toolbox.stroke(valley, gesture)

    def begin(self, ray: Ray) -> None:
        self.selection = None
        self.aim(ray)
        self.is_dragging = self.gesture is not None and self.toolbox.drags
        self.aim(ray)

    def finish(self, ray: Ray | None) -> None:
        """Make the stroke. `ray` is None if a drag's end is to stay where it is."""
        self.aim(ray)
        was_dragging, self.is_dragging = self.is_dragging, False
        if self.is_picking:
            self.pick(ray)
        elif self.gesture and self.stroke and was_dragging == self.toolbox.drags:
            if self.toolbox.tool is Tool.SELECT and self.stroke.cell_count:
                self.selection = self.gesture
                self._app.sounds.play("choose")
            elif refusal := self.refusal():
                self._app.notify(refusal, seconds=3)
            else:
                self._make(self.stroke)

    def cancel(self) -> bool:
        """Give up whatever is half done, and return whether anything was."""
        had_something = self.is_dragging or self.is_picking or self.selection is not None
        self.is_dragging = self.is_picking = False
        self.selection = None
        return had_something

    def refusal(self) -> str | None:
        """Return why the stroke would do nothing, whatever the stock, or None if it would do something."""
        assert self.gesture and self.stroke
        toolbox, gesture = self.toolbox, self.gesture
        if toolbox.tool is Tool.STAMP and toolbox.stamp is Design.BRIDGE and gesture.start == gesture.end:
            return _("Drag from one bank to the other.")
        if self.stroke.cell_count:
            return None
        if toolbox.tool is Tool.SELECT:
            return _("Nothing stands there to be selected.")
        return self.valley.why_fixed(gesture.start) or _("That would change nothing.")

    def place_one(self, ray: Ray) -> None:
        """Place the last block chosen, whatever tool is in hand."""
        if hit := pick_or_water(self.valley, *ray):
            if refusal := self.valley.why_fixed(hit.space):
                self._app.notify(refusal, seconds=3)
            else:
                self._make(one_block(self.valley, hit, self.toolbox.last_placed))

    def pick(self, ray: Ray | None) -> None:
        """Take the kind of block under a ray. With no ray, the next click will."""
        self.cancel()
        self.is_picking = ray is None
        if ray and (hit := pick(self.valley, *ray)):
            self.take(Block(AS_PLACEABLE[self.valley.at(hit.block)]))

    # What is in hand

    def take(self, thing: Tool | Block | Design | Stamp) -> None:
        self.cancel()
        if isinstance(thing, Tool):
            self.toolbox.choose_tool(thing)
        elif isinstance(thing, Block):
            self.toolbox.choose_block(thing)
        else:
            self.toolbox.choose_stamp(thing)
        self._after_command("move")

    def take_from(self, pile: tuple[Block, ...]) -> None:
        """Take a pile's first block, or its next if one of them is in hand."""
        toolbox = self.toolbox
        is_in_hand = toolbox.block in pile and toolbox.tool not in (Tool.SELECT, Tool.STAMP)
        self.take(pile[(pile.index(toolbox.block) + 1) % len(pile)] if is_in_hand else pile[0])

    def step_tool(self, steps: int) -> None:
        tools = list(Tool)
        self.take(tools[(tools.index(self.toolbox.tool) + steps) % len(tools)])

    def step_block(self, steps: int) -> None:
        """Go along the bar's lower row. The tool stays, even past a block that it would be put down for."""
        toolbox = self.toolbox
        if toolbox.tool is Tool.STAMP:
            stamps = self.stamps
            place = next((at for at, stamp in enumerate(stamps) if stamp is toolbox.stamp), 0)
            self.take(stamps[(place + steps) % len(stamps)])
            return
        tool = toolbox.tool
        self.take(BLOCKS[(BLOCKS.index(toolbox.block) + steps) % len(BLOCKS)])
        if tool is not Tool.SELECT:
            toolbox.tool = tool

    def raise_by(self, steps: int) -> None:
        self.toolbox.raise_by(steps, most=self.valley.bounds.high[1])
        self._after_command("move")

    def turn(self) -> None:
        self._copy_if_selected()
        if self.toolbox.tool is Tool.STAMP:
            # A mirrored stamp would otherwise turn the other way round.
            self.toolbox.turns += -1 if self.toolbox.mirrored else 1
            self._after_command("turn")

    def mirror(self) -> None:
        self._copy_if_selected()
        if self.toolbox.tool is Tool.STAMP:
            self.toolbox.mirrored = not self.toolbox.mirrored
            self._after_command("turn")

    # Copies and stamps

    def selected(self) -> Stroke | None:
        """Return the stroke that would dig up the selection. If there is none, tell the player so."""
        stroke = self.selection and self.toolbox.stroke(self.valley, self.selection)
        if stroke and stroke.cell_count:
            return stroke
        self._app.notify(_("First select something, with the Select tool."), seconds=3)
        return None

    def copy(self, cut: bool = False) -> None:
        """Put the selection in hand, ready to be put down elsewhere."""
        if stroke := self.selected():
            self._app.valleys.stamps.copied = Stamp(_("Copy"), copy_of(stroke))
            if cut:
                self._make(stroke)
            self.paste()

    def paste(self) -> None:
        if copied := self._app.valleys.stamps.copied:
            self.take(copied)
        else:
            self._app.notify(_("Nothing has been copied yet."))

    def keep_stamp(self, stamp: Stamp) -> None:
        """Save a stamp as one of the player's own, and put it in hand."""
        store = self._app.valleys.stamps

        def save() -> None:
            path = store.add(stamp)
            self.own_stamps = store.load()
            self.take(self.own_stamps.get(path, stamp))
            self._app.notify(_("{name} is now one of your stamps.").format(name=stamp.title), seconds=3)

        self.take(stamp)
        self._app.show_errors_of(save)

    def remove_stamp(self, path: Path) -> None:
        self._app.valleys.stamps.remove(path)
        if self.own_stamps.pop(path) is self.toolbox.stamp:
            self.toolbox.stamp = Design.COTTAGE
            self._after_command("move")

    # History

    def undo(self) -> None:
        self.cancel()
        if self.builder.can_undo():
            self._report(self.builder.undo(), "turn")
        else:
            self._app.notify(_("There is nothing to undo."))

    def redo(self) -> None:
        self.cancel()
        if self.builder.can_redo():
            self._report(self.builder.redo(), "turn")
        else:
            self._app.notify(_("There is nothing to redo."))

    def _copy_if_selected(self) -> None:
        if self.selection:
            self.copy()

    def _make(self, stroke: Stroke) -> None:
        lacking = self.builder.make(stroke)
        self._report(lacking, "lock" if stroke.after[stroke.changed].any() else "dig")
        if stroke.cell_count and not lacking:
            x, y, z = np.argwhere(stroke.changed).mean(axis=0) + stroke.box.low + 0.5
            self.subject = (x, y, z)

    def _report(self, lacking: Counter[Block], sound: str) -> None:
        if lacking:
            self._app.notify(what_is_lacking(lacking, self.toolbox.block), seconds=7)
            return
        self._after_command(sound)
        if self._trace:
            self._trace.note(self.valley.observe())

    def _after_command(self, sound: str) -> None:
        self._commands += 1
        self._app.sounds.play(sound)
