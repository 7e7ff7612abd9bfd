"""A valley that is being explored and built in."""
