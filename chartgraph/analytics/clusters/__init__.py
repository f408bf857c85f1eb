"""Symptom clusters: which symptoms come together more often than chance allows."""
