"""Finds the grandmaster's weights. It is not part of the game."""
