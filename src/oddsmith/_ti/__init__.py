"""Runs the home-screen language of the TI-83 and TI-84."""
