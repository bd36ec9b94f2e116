"""Scenes as lists of shapes, and the adapters that draw them live or as pictures."""
