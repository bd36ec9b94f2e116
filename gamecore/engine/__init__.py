"""What all games share: the rules protocol, history, records, chance and messages."""
