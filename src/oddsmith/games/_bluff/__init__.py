"""Bluff: Kuhn's game of three cards, played for points."""
