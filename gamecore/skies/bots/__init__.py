"""The bots that play Under Falling Skies."""
