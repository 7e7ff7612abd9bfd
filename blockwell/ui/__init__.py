"""Text, widgets and the HUD."""
