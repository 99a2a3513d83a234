"""What `Reader` is built on: scanning text, and the record of what was read."""
