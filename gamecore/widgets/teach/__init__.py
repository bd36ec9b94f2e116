"""For a teacher: the exercise editor and a class's results."""
