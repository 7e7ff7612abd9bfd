"""Set-up moments, played without a window and checked. docs/scripts.md has the format."""
