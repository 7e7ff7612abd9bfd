import numpy as np
import panda3d.core as p3d

from blockwell.paths import resource
from blockwell.scene.base.assets import panda_path


def test_the_music_is_long_and_its_end_joins_its_beginning_without_a_click():
    cursor = p3d.MovieAudio.get(panda_path(resource("models", "music", "valley.ogg"))).open()
    frames = round(cursor.length() * cursor.audio_rate())
    decoded = p3d.Datagram()
    cursor.read_samples(frames, decoded)
    samples = np.frombuffer(decoded.get_message(), "<i2").reshape(-1, 2).astype(int)
    assert cursor.length() >= 90
    seam = np.diff(np.vstack([samples[-500:], samples[:500]]), axis=0)
    assert abs(seam[499]).max() <= abs(np.delete(seam, 499, axis=0)).max()
    assert abs(samples[-500:]).max() > 500


def test_no_two_effects_are_the_same():
    effects = [path.read_bytes() for path in resource("models", "sounds").iterdir()]
    assert len(set(effects)) == len(effects) >= 20
