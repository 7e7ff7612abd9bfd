"""Turns text and bytes into typed values, and back. Outside data is checked here, once."""
