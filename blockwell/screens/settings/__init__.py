"""The screens on which settings are changed."""
