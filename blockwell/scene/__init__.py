"""The scene graph. It reads a game and its events, and never changes them."""
