"""The valley and the tower, painted ahead of time into one picture."""
