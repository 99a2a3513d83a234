"""Makes valid inputs: at random, or all the small ones in order. Stored case sets rest on its draws."""
