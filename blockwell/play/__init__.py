"""What is built on a game, still with no window: its setup, its clock, countdown and pause."""
