"""To start a game of your own: a whole small game to copy, and the tests that any game passes."""
