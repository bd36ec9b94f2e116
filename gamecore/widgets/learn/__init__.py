"""For a learner: guided games, exercises, questions and "My work"."""
