"""The screens on which a valley is built in and chosen."""
