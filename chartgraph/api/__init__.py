"""One module a command: pull, compute, write back."""
