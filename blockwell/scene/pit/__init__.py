"""A game in a pit."""
