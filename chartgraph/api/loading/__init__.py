"""The steps of a load. Every row is read and checked before the first is written."""
