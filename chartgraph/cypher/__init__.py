"""The schema, every statement, and the code that runs them."""
