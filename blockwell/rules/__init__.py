"""The rules of every ruleset. No clock, no file, no window."""
