"""The screens on which the player builds in a valley, walks in it, and shows it to others."""
