"""What a bot sees, and a search that games share."""
