"""The views of a game: its scene, with the figures and words round it."""
