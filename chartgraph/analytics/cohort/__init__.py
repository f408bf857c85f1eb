"""Choosing the patients, notes and symptoms of a study."""
