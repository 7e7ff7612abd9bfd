"""Makes models/music/valley.ogg: 32 slow bars of soft chords, a low drone and a wandering chime."""

import numpy as np
import soundfile
from solids import MODELS, Floats
from synth import RATE, chime, hertz, seconds, struck

BEAT = 0.8
BAR = 4 * BEAT
# Semitones from middle C: a bass note, then three above it. Each lasts two bars.
HOME, MIST, HILL, LAKE = (-19, -3, 0, 4), (-22, -3, 0, 5), (-26, -3, 2, 5), (-24, -5, 2, 7)
DUSK, STAR = (-15, -5, 0, 4), (-17, -2, 2, 5)
CHORDS = [HOME, MIST, HILL, LAKE, HOME, DUSK, HILL, LAKE, MIST, HILL, STAR, DUSK, HOME, MIST, STAR, LAKE]
# For two bars: the beat on which each note falls, and its step on the scale.
SCALE = (5, 7, 9, 12, 14, 17, 19, 21)
ASKING = ((0, 2), (1.5, 3), (2, 4), (4, 3), (6.5, 1))
ANSWERING = ((0.5, 4), (2, 2), (3, 1), (4.5, 0))
CLIMBING = ((0, 3), (1, 4), (2.5, 5), (4, 7), (5.5, 6), (7, 4))
RESTING = ((1, 1), (4, 3))
TUNE = [(), RESTING, ASKING, ANSWERING, ASKING, RESTING, CLIMBING, ANSWERING]
TUNE += [CLIMBING, ASKING, (), ANSWERING, ASKING, CLIMBING, ANSWERING, ()]
ECHOES = ((0.6, 0.3), (1.2, 0.16), (2.0, 0.08))


def swell(semitones: float, length: float) -> Floats:
    """Two voices, a little out of tune with each other, that fade in and out."""
    time = seconds(length)
    phases = [2 * np.pi * hertz(semitones + detune) * time for detune in (-0.04, 0.04)]
    voices = np.sum([np.sin(phase) + 0.18 * np.sin(2 * phase) for phase in phases], axis=0)
    sound: Floats = voices * np.sin(np.pi * time / length) ** 2
    return sound


def compose() -> Floats:
    """Whatever rings past the end is added to the beginning, so the loop has no seam."""
    mix = np.zeros((round(len(CHORDS) * 2 * BAR * RATE), 2))

    def add(at: float, sound: Floats, loudness: float, right: float = 0.5) -> None:
        places = (round(at * RATE) + np.arange(len(sound))) % len(mix)
        mix[places] += np.outer(sound * loudness, np.sqrt([1 - right, right]))

    for number, ((bass, *upper), phrase) in enumerate(zip(CHORDS, TUNE, strict=True)):
        start = number * 2 * BAR
        add(start - BEAT, swell(bass, 2 * BAR + 2 * BEAT), 0.16)
        for voice, note in enumerate(upper):
            add(start - 2 * BEAT, swell(note, 3 * BAR), 0.07, 0.25 + voice / 4)
        for beat in range(8):
            pluck = struck(hertz(upper[(0, 2, 1, 2)[beat % 4]]), 1.6, {1: 1, 2: 0.2})
            add(start + beat * BEAT, pluck, 0.13 if beat % 4 == 0 else 0.08, 0.35)
        for when, step in phrase:
            for echo, (delay, strength) in enumerate(((0, 1), *ECHOES)):
                add(
                    start + when * BEAT + delay,
                    chime(SCALE[step], 2.6),
                    0.2 * strength,
                    (0.6, 0.2, 0.8)[echo % 3],
                )
    mix *= 0.5 / abs(mix).max()
    # Vorbis blurs a file's two ends a little, so cut where both channels pass through silence.
    lead_in = mix[-RATE:]
    return np.roll(mix, RATE - int(abs(lead_in).sum(axis=1).argmin()), axis=0)


if __name__ == "__main__":
    (MODELS / "music").mkdir(exist_ok=True)
    with soundfile.SoundFile(MODELS / "music" / "valley.ogg", "w", RATE, 2) as file:
        for part in np.array_split(compose(), 200):  # libsndfile overflows its stack on one long write
            file.write(part)
