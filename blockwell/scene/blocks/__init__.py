"""The meshes of blocks and of the stack, for the flat well and the pit alike."""
