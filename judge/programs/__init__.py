"""Languages as data: recognising a program, finding its toolchain, and building it."""
