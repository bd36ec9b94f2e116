"""Games, worked examples and lessons as files that need no Python."""
