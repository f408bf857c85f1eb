"""The tone of notes, and how it differs between groups of patients."""
