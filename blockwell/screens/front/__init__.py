"""The title screen and the menus that open from it."""
