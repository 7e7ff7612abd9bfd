"""The scripts that make the village: a building kit, the land, and a file for each landmark."""
