"""Paints the backdrop's pictures, and knows what each of them is of."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import panda3d.core as p3d

from blockwell.scene.backdrop.buffers import SHIFTS, PaintBuffers, window_card
from blockwell.scene.backdrop.canvas import Canvas
from blockwell.scene.backdrop.painting import Effort, by_children, in_bands, keep_depth, paint, paint_valley
from blockwell.scene.backdrop.picture import Picture, Still, ValleyView
from blockwell.scene.backdrop.stand_in import StandIn
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.stage import Stage
from blockwell.scene.world.daylight import light_at
from blockwell.scene.world.scenery import Scenery
from blockwell.scene.world.sight import Sight
from blockwell.scene.world.sky import sky_node
from blockwell.scene.world.tower import Tower


class Painter:
    """Has three canvases, of the size that the window had when it was made.

    One holds the valley alone, and the front one has the tower drawn over that. The next picture is prepared
    in the back one, which then fades in over the front.
    """

    def __init__(self, stage: Stage, assets: Assets, effort: Effort, stand_in: StandIn | None) -> None:
        self._assets, self._effort = assets, effort
        self.buffers = PaintBuffers(stage, assets)
        self.valley_canvas, self.front_canvas, self.back_canvas = (Canvas(self.buffers) for _ in range(3))
        self.view: ValleyView | None = None
        self.front: Picture | None = None
        self.back: Picture | None = None
        self.stand_in = stand_in
        """It takes the valley's place while none has been painted, at first and after a resize."""

    def forget_the_valley(self) -> None:
        self.view = self.valley_canvas.sight = None

    def swap(self) -> None:
        self.front, self.back = self.back, None
        self.front_canvas, self.back_canvas = self.back_canvas, self.front_canvas
        self.back_canvas.sight = None

    def layers(self, picture: Picture, scenery: Scenery | None, live: bool) -> "list[p3d.NodePath[Any]]":
        """Return the nodes that make up a picture, from back to front."""
        light = light_at(self._assets.theme.daylight, picture.shot.hour)
        if self.view and self.valley_canvas.colours:
            self.valley_canvas.unpack()
            behind = window_card(p3d.NodePath("valley"), self._assets)
            behind.set_texture(self.valley_canvas.colours)
            layers = [behind, *picture.foreground(self.view.scenery, light, live)]
        elif self.stand_in and scenery:
            behind = self.stand_in.card(self._assets, self.buffers.size)
            layers = [behind, *picture.foreground(scenery, light, live)]
        else:
            layers = [sky_node(self._assets, light, over_land=False), *picture.foreground(None, light, live)]
        for layer in layers:
            layer.set_shader_inputs(**light)
        return layers

    def paint_the_valley(self, view: ValleyView) -> Iterator[None]:
        # A draft is the first of the shifted views, so it need not be painted again.
        first = 1 if self.view == view.draft() else 0
        views = range(first, view.views)
        if self.view:
            # The canvas is about to be painted over, so mark it as good only for a stand-in.
            self.view = self.view._replace(revision=-1)
        buffers, canvas, pose = self.buffers, self.valley_canvas, view.shot.pose
        buffer = canvas.to_paint_in()
        if not first:
            canvas.sight = None
        scenery, light = view.scenery.as_played(), light_at(self._assets.theme.daylight, view.shot.hour)
        built = scenery.built
        standing = by_children(scenery.still_figures(pose, light)) if view.has_figures else []
        yield from paint_valley(
            buffers, buffer, self._assets, scenery, pose, light, self._effort, views, standing
        )
        if scenery.village and not first:
            yield from keep_depth(buffers, buffer, self._effort)
        depth = canvas.finish()
        if scenery.village and not first:
            light |= scenery.shadows(light)
            canvas.sight = Sight(pose, buffers.size, light, depth, built, view.has_figures)
        self.view, self.stand_in = view, None

    def compose(self, picture: Picture, scenery: Scenery | None, in_front: bool) -> Iterator[None]:
        """Paint the tower over the valley that was last painted."""
        if not in_front:
            self.back = None
        behind, *solids = self.layers(picture, scenery, live=False)
        strokes = [
            *in_bands(self.buffers, behind),
            *(each for solid in solids for each in by_children(solid)),
        ]
        yield
        pose = picture.tower.pose if isinstance(picture.tower, Still) else picture.shot.pose
        canvas = self.front_canvas if in_front else self.back_canvas
        buffer = canvas.to_paint_in()
        yield from paint(self.buffers, buffer, pose, strokes, self._effort, range(len(SHIFTS)))
        depth = canvas.finish()
        if sight := self.valley_canvas.sight:
            yield from keep_depth(self.buffers, buffer, self._effort, sight.depth)
            sight = replace(sight, depth=depth)
            if isinstance(picture.tower, Tower):
                sight = replace(sight, shelters=picture.tower.shelters(pose, self.buffers.size))
        canvas.sight = sight
        if in_front:
            self.front = picture
        else:
            self.back = picture

    def close(self) -> None:
        for canvas in (self.valley_canvas, self.front_canvas, self.back_canvas):
            canvas.free()
        self.buffers.close()
