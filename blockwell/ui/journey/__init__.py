"""What the Journey draws on the overlay: its map, its signs, and the blocks that fly to the village."""
