"""One patient's timeline."""
