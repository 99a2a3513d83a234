"""The few system calls that the judge looks at, changes or makes in a program's place."""
