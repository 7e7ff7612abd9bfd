"""Renders the picker's cards and the landmarks' empty sites: python models/source/make_cards.py"""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import panda3d.core as p3d
from PIL import Image

from blockwell.app.app import App
from blockwell.app.window import Window
from blockwell.scene.backdrop.backdrop import AT_LEISURE, Backdrop
from blockwell.scene.backdrop.picture import Shot, Still
from blockwell.scene.base.assets import Assets, panda_path
from blockwell.scene.base.camera import STRAIGHT, Pose
from blockwell.scene.base.layout import bare
from blockwell.scene.pit.camera import over_the_valley
from blockwell.scene.valley.photograph import Photograph
from blockwell.scene.valley.scene import ValleyScene
from blockwell.scene.village import portrait
from blockwell.scene.well.scene import WellScene
from blockwell.scene.world.scenery import Scenery
from blockwell.screens.router import Router
from blockwell.store.config import load_config
from blockwell.store.profile import Profile
from blockwell.store.rulesets import load_ruleset
from blockwell.store.valleys import FIRST_VALLEY
from blockwell.store.village import landmark, village_land
from blockwell.ui.picker import picture
from blockwell.valley.world import VILLAGE, Valley
from blockwell.village.progress import Standing
from blockwell.village.sites import SITES
from blockwell.village.village import Village

FOLDER = Path(__file__).parents[1] / "cards"
DETAIL = 2
"""The pictures have so many pixels for each pixel of a card at 1280x720."""
SITE_DETAIL = 1.5
SUPERSAMPLING = 2


def main() -> None:
    config = load_config()
    window, assets = Window(), Assets(config.theme, config.settings)
    make_cards(window, assets)
    make_sites(window, assets)
    make_title(window)


def make_title(window: Window) -> None:
    """Paint the valley behind a new player's title, which stands in at the very first start."""
    window.resize(1280, 720)
    config = load_config()
    with (
        TemporaryDirectory() as folder,
        closing(Profile(Path(folder), config.settings)) as profile,
        closing(App(window, config, profile)) as app,
    ):
        Router(app).title()
        while not (app.backdrop.painted and (valley := app.backdrop.valley_picture())):
            app.step()
        pixels = bytes(valley.texture.get_ram_image_as("RGB"))
        Image.frombytes("RGB", valley.size, pixels, "raw", "RGB", 0, -1).save(
            FOLDER / "title.jpg", quality=90
        )


def make_cards(window: Window, assets: Assets) -> None:
    ruleset, zoom = load_ruleset("modern"), DETAIL * SUPERSAMPLING
    window.resize(picture.WIDTH * zoom, picture.HEIGHT * zoom)
    window.stage.measure()
    backdrop = Backdrop(window.stage, assets)
    backdrop.scenery = Scenery(assets, Valley(FIRST_VALLEY))
    backdrop.effort = AT_LEISURE
    scale = picture.CELL * zoom
    pose = Pose(*STRAIGHT, scale, 0, (picture.FLOOR - picture.HEIGHT / 2) * zoom - STRAIGHT.height * scale)
    FOLDER.mkdir(exist_ok=True)
    now = 0.0
    with closing(WellScene(window.stage, assets, backdrop, ruleset)) as scene:
        scene.lay_out(bare(ruleset), scale)
        scene.conceal(True)
        for hour in picture.HOURS:
            began = now
            while now == began or not backdrop.is_finished:
                now += 1
                scene.look_from(pose, Shot(pose, hour), now)
                window.render()
            save(window, f"tower-{hour}", (picture.WIDTH * DETAIL, picture.HEIGHT * DETAIL))
    above = over_the_valley(window.stage.size)
    nothing = Still(p3d.NodePath("nothing"), above)
    began = now
    while now == began or not backdrop.is_finished:
        now += 1
        backdrop.draw(nothing, Shot(above, 1), now, False, None)
        window.render()
    save(window, "valley", (picture.WIDTH * DETAIL, picture.HEIGHT * DETAIL))
    backdrop.close()


def make_sites(window: Window, assets: Assets) -> None:
    """Render the land behind each landmark's portrait, as it is when that landmark is begun."""
    zoom = SITE_DETAIL * SUPERSAMPLING
    window.resize(round(portrait.WIDTH * zoom), round(portrait.HEIGHT * zoom))
    window.stage.measure()
    valley = Valley(VILLAGE, village_land())
    village = Village(valley, village_land(), [landmark(site.key) for site in SITES])
    scenery = Scenery(assets, valley, village)
    for stage, each in enumerate(village.landmarks):
        village.raise_to(Standing(stage))
        with closing(ValleyScene(window.stage, assets, scenery)) as scene:
            scene.fixed_pose, scene.hour = portrait.portrait_pose(each, zoom), portrait.HOUR
            figures = [scenery.still_figures(scene.pose(), scene.light())]
            with closing(Photograph(window.stage, assets, scene, figures.copy)) as photograph:
                while not photograph.is_finished:
                    scene.draw()
                    photograph.draw()
                    window.render()
                size = (round(portrait.WIDTH * SITE_DETAIL), round(portrait.HEIGHT * SITE_DETAIL))
                save(window, f"site-{each.key}", size)


def save(window: Window, name: str, size: tuple[int, int]) -> None:
    large, small = p3d.PNMImage(), p3d.PNMImage(*size)
    window.stage.output.get_screenshot(large)
    small.quick_filter_from(large)
    small.write(panda_path(FOLDER / f"{name}.png"))


if __name__ == "__main__":
    main()
