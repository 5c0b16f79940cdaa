"""The working of a shortcut that tells no method of its own."""

LISTED_TITLE = "List the outcomes"
LISTED = "The game has its own shortcut, which gives every way that it can end, with the chance of each."
