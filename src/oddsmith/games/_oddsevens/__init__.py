"""Odds and evens."""
