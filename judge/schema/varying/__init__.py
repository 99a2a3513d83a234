"""Makes legal inputs for a search, quickly and in many styles. Unlike `sampling`, its draws may change."""
