"""A game's lesson in its versions, and the answers for its key."""
