"""What every widget stands on: the panel, the page's script and style, background work."""
