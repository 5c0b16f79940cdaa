"""Rooms: a class's results, gathered live."""
