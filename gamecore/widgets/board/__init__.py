"""A live board: its canvas, its seats, and the controls that make moves."""
