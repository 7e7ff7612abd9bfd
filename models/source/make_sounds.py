"""Makes models/sounds/: wood and stone for moves, chimes on a five-note scale for rewards."""

from synth import chime, grit, run, together, wood, write_wav

EFFECTS = {
    "move": (wood(12, 0.045), 0.16),
    "turn": (wood(16, 0.07, glide=1.25), 0.2),
    "hold": (together((0, wood(7, 0.08)), (0.05, wood(14, 0.1))), 0.24),
    "lock": (together((0, wood(-10, 0.13, glide=0.85)), (0, grit(0.05, 24) * 0.3)), 0.34),
    "drop": (together((0, wood(-17, 0.2, glide=0.65)), (0, grit(0.14, 40) * 0.7)), 0.4),
    "dig": (together((0, grit(0.16, 16)), (0.01, wood(-5, 0.07, glide=0.7) * 0.5)), 0.3),
    "clear": (run([12, 16, 19], 0.045, 0.45), 0.36),
    "quad": (run([7, 12, 16, 19, 24, 28], 0.05, 0.8), 0.44),
    "spin": (together((0, wood(9, 0.12, glide=2)), (0.08, chime(21, 0.35))), 0.3),
    "spin_clear": (together((0, wood(9, 0.12, glide=2)), (0.07, run([21, 16, 24, 28], 0.06, 0.7))), 0.42),
    "all_clear": (run([12, 16, 19, 24, 19, 24, 28, 31], 0.07, 1.0), 0.46),
    "goal": (together((0.3, run([7, 12, 16], 0.13, 0.5)), (0.7, run([12, 19, 24], 0.01, 1.4))), 0.46),
    "landmark": (
        together(
            (0, run([0, 7, 12, 16], 0.12, 0.7)),
            (0.55, run([14, 19, 21], 0.12, 0.6)),
            (1.0, run([0, 12, 19, 24, 28], 0.02, 1.8)),
        ),
        0.48,
    ),
    "rise": (together((0, grit(0.25, 120)), (0, wood(-22, 0.25, glide=1.4))), 0.26),
    "empty": (together((0, run([24, 21, 16, 14, 9], 0.06, 0.6)), (0, grit(0.5, 12) * 0.2)), 0.3),
    "menu": (wood(19, 0.035), 0.13),
    "choose": (together((0, wood(12, 0.05)), (0.04, chime(19, 0.16))), 0.2),
    "level": (together((0.25, run([14, 19, 21, 26], 0.09, 0.7))), 0.3),
    "count": (chime(7, 0.22), 0.26),
    "go": (together((0, chime(19, 0.4)), (0, chime(12, 0.4))), 0.3),
    "game_over": (
        together((0, run([9, 4, 0, -3], 0.2, 0.9)), (0.8, chime(-15, 1.5)), (0, grit(0.6, 90))),
        0.45,
    ),
}

if __name__ == "__main__":
    for name, (sound, peak) in EFFECTS.items():
        write_wav(name, sound, peak)
