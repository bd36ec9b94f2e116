"""What is taught, as data that the rules replay: examples, exercises and guided games."""
