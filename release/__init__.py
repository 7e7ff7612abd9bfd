"""Building the downloads. None of this is installed."""
