"""A player that only presses keys: where a piece can go, which place is best, and how to get there."""
