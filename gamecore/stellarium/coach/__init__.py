"""What the coach says of this game."""
