"""Sound effects and music."""

import panda3d.core as p3d

from blockwell.formats.settings import Audio
from blockwell.paths import resource
from blockwell.rules import events
from blockwell.scene.base.assets import panda_path

COMBO_SEMITONES = (0, 2, 4, 5, 7, 9, 11, 12)


class Sounds:
    """Plays the effects and loops the music.

    `App` owns one and sets its volumes. Screens pass it a game's events, or play an effect by name. All the
    effects are loaded at the start. With no audio device it is silent, and the game plays on.
    """

    def __init__(self, manager: p3d.AudioManager) -> None:
        paths = resource("models", "sounds").glob("*.wav")
        self._effects = {path.stem: manager.get_sound(panda_path(path)) for path in paths}
        # Decoded whole, the music would take some 8 MB, and hold up the launch.
        music = panda_path(resource("models", "music", "valley.ogg"))
        self._music = manager.get_sound(music, False, p3d.AudioManager.SM_stream)
        self._music.set_loop(True)
        self._volume = 0.0

    def set_volumes(self, audio: Audio) -> None:
        # The volumes are squared, since the ear hears ratios.
        self._volume, music = (
            0 if audio.muted else (percent / 100) ** 2 for percent in (audio.effects, audio.music)
        )
        for effect in self._effects.values():
            effect.set_volume(self._volume)
        self._music.set_volume(music)
        if not music:
            self._music.stop()
        elif self._music.status() != p3d.AudioSound.PLAYING:
            self._music.play()

    def play(self, name: str, semitones: int = 0) -> None:
        if self._volume and name in self._effects:
            self._effects[name].set_play_rate(2 ** (semitones / 12))
            self._effects[name].play()

    def on_event(self, event: events.Event) -> None:
        if name := effect_for(event):
            combo = event.combo if isinstance(event, events.Scored) else 0
            self.play(name, COMBO_SEMITONES[min(combo, len(COMBO_SEMITONES) - 1)])

    def close(self) -> None:
        self._music.stop()


_PLAIN: dict[type[events.Event], str] = {
    events.Shifted: "move",
    events.Turned: "turn",
    events.Held: "hold",
    events.HardDropped: "drop",
    events.Locked: "lock",
    events.LevelledUp: "level",
    events.Raised: "rise",
    events.Emptied: "empty",
    events.Ended: "game_over",
}


def effect_for(event: events.Event) -> str | None:
    """Return the name of an event's sound, or None if it has none."""
    if not isinstance(event, events.Scored):
        return _PLAIN.get(type(event))
    lock = event.lock
    if lock.all_clear:
        return "all_clear"
    if lock.spin != "none":
        return "spin_clear" if lock.lines else "spin"
    return "quad" if lock.lines >= 4 else "clear"
