"""Makes valid inputs: at random, or all the small ones in order."""
