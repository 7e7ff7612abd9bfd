"""Playing online: the server, its rooms and referee, and a game's end of the connection."""
