"""The land, the sky, the light and the tower."""
