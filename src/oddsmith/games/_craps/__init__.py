"""Craps, after Julie Belock's "Gaming Simulations in Probability"."""
