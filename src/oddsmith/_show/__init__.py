"""Answers as text and as JSON, for every front end. Nothing here works anything out about a game."""
