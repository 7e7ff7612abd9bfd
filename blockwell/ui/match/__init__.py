"""The small wells of a match, the choice of whom to aim at, and the figures that competitors go by."""
