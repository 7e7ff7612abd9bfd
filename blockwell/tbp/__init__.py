"""Other people's bots. Only a command line can name one: no file ever does."""
