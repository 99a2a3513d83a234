"""The public functions. Import them from `judge`."""
