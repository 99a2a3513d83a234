"""A class's work, from the download to the grades."""
