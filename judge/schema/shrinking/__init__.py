"""Makes a failing input smaller. It runs nothing itself."""
