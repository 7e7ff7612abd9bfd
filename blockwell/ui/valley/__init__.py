"""The builder's bar, and the strip of hints above it."""
