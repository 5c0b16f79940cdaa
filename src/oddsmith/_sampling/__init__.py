"""Simulation: streams of random numbers, runs of games, and estimates from them."""
