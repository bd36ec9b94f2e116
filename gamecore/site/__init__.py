"""The lessons as a static site, whose boards run in the visitor's browser."""
