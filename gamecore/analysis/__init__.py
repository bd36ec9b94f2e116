"""Many games at once: simulation, intervals, plots, search and review."""
