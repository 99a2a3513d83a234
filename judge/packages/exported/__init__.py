"""An exported package's validators. They run beside a copy of the modules that they import."""
