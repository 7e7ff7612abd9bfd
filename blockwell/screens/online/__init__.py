"""Hosting and joining a room, and playing in it."""
