"""The Journey's map, the unveiling of a landmark, and what the screens of a game show of the village."""
