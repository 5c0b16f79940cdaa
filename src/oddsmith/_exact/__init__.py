"""Theory: a game's graph, and the solvers that answer questions from it. Nothing here knows a game by name."""
