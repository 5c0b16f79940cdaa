"""Runs a game's unchanged `turn` at many positions at once, for theory and for simulation. It needs NumPy."""
