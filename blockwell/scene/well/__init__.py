"""A game in a flat well."""
