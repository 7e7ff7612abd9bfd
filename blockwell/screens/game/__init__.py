"""The play screen, the aids that add to it, and the menus that open over it."""
