"""The few voices from which every sound is made."""

import wave

import numpy as np
from solids import MODELS, Floats

RATE = 44_100


def hertz(semitones: float) -> float:
    """Counted from middle C."""
    return float(261.63 * 2 ** (semitones / 12))


def seconds(length: float) -> Floats:
    return np.arange(int(length * RATE), dtype=np.float64) / RATE


def struck(pitch: float, length: float, overtones: dict[float, float], glide: float = 1.0) -> Floats:
    """Something hit: overtones by multiple and strength, the high ones dying first."""
    time = seconds(length)
    phase = 2 * np.pi * np.cumsum(pitch * glide ** (time / length)) / RATE
    parts = [
        strength * np.sin(phase * multiple) * np.exp(-time / length * (4 + multiple))
        for multiple, strength in overtones.items()
    ]
    sound: Floats = (
        np.sum(parts, axis=0) * np.minimum(time / 0.002, 1) * np.minimum((length - time) / 0.01, 1)
    )
    return sound


def wood(semitones: float, length: float, glide: float = 1.0) -> Floats:
    return struck(hertz(semitones), length, {1: 1, 3.9: 0.3, 9.2: 0.08}, glide)


def chime(semitones: float, length: float) -> Floats:
    return struck(hertz(semitones), length, {1: 1, 2: 0.35, 3: 0.12, 5.4: 0.05})


def grit(length: float, smoothing: int) -> Floats:
    """Stone on stone: noise, duller the more it is smoothed."""
    time = seconds(length)
    noise = np.convolve(np.random.RandomState(3).uniform(-1, 1, len(time)), np.hanning(smoothing), "same")
    sound: Floats = noise / abs(noise).max() * np.minimum(time / 0.002, 1) * (1 - time / length) ** 4
    return sound


def together(*timed: tuple[float, Floats]) -> Floats:
    """Sounds, each after its delay in seconds."""
    mix = np.zeros(max(int(delay * RATE) + len(sound) for delay, sound in timed))
    for delay, sound in timed:
        mix[int(delay * RATE) :][: len(sound)] += sound
    return mix


def run(notes: list[int], gap: float, length: float) -> Floats:
    return together(*((at * gap, chime(note, length)) for at, note in enumerate(notes)))


def write_wav(name: str, sound: Floats, peak: float) -> None:
    with wave.open(str(MODELS / "sounds" / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((sound / abs(sound).max() * peak * 32767).round().astype("<i2").tobytes())
