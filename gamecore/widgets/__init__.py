"""The notebook widgets. They hold no rule: they show what the rules return."""
