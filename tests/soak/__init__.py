"""Breaking the game as players would. These run small; BLOCKWELL_SOAK=1 runs them at full size."""

import os


def sized(quick, full):
    return full if os.environ.get("BLOCKWELL_SOAK") else quick
