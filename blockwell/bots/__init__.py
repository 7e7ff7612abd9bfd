"""Players that only press keys. They find where a piece can go, which place is best, and how to get there."""
