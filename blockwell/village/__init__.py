"""The Journey's village: its land, its landmarks, and what lives there. Nothing here needs a window."""
