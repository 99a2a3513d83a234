"""Where ports really differ: classes of input, each with its own smallest difference and its usual cause."""
