"""What screens of every kind share."""
