"""The verbs. Each picks a method and returns answers."""
