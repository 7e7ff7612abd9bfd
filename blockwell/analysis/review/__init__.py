"""Goes through a game that has been played, and finds what could have been done better."""
