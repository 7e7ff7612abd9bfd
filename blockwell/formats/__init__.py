"""Text and bytes in, typed values out. Outside data is checked here, once."""
