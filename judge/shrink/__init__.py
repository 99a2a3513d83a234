"""Makes a failing input smaller. It does no I/O: the caller says which inputs still fail."""
