"""The engine that plays every ruleset. It uses no clock, file or window."""
