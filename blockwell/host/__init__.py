"""What a match does to the player's folder, and who sits in its seats. Nothing here needs a window."""
