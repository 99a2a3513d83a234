"""One confined run. It yields facts, never verdicts."""
