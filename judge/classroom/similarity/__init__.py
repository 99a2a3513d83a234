"""How alike sources are. It is evidence for a person to read, and changes no score."""
