import json

import panda3d.core as p3d

from blockwell.scene.base.assets import panda_path
from tests.cli.test_commands import blockwell


def test_a_script_draws_the_real_scene_with_no_display(window, tmp_path):
    steps = [{"state": {"stack": ["O........."]}}, {"screenshot": str(tmp_path / "new" / "één.png")}]
    done = blockwell("script", "-", input=json.dumps({"steps": steps}), DISPLAY=None)
    assert (done.returncode, done.stderr) == (0, "1 passed, 0 failed\n")
    image = p3d.PNMImage(panda_path(tmp_path / "new" / "één.png"))
    assert (image.get_x_size(), image.get_y_size(), image.has_alpha()) == (1280, 720, False)
    red, _, blue = image.get_xel(511, 648)
    assert blue > 0.7 and red < 0.4
