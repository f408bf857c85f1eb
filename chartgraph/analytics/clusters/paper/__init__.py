"""The published SymptomGraph recipe, step by step."""
