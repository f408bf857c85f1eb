"""Figures, pages, and files for Browser and Bloom."""
