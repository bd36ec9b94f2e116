"""Advice on the page: hints, the tutor, reviews and the analysis board."""
