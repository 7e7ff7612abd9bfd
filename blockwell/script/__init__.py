"""Scripts, which set up a game, play it without a window and check it. docs/scripts.md has the format."""
