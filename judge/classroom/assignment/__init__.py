"""Several problems with one total: the settings, lateness, overrides and standings."""
