"""Text and the widgets of which every menu is made."""
