"""Programs that only a known attack or a particular pattern defeats."""
