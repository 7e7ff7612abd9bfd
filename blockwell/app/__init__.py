"""The window, its clock, its keyboard and its sound, and the stack of screens."""
