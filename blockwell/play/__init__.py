"""Matches and the games in them: setups, modes, timelines and results.

Nothing here needs a window or a file.
"""
