"""Advice on one game: hints, the tutor, reviews and every move's chance."""
