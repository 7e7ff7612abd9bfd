"""The screens on which the player builds in a valley and chooses between valleys."""
