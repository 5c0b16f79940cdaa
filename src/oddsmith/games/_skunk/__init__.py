"""SKUNK, the dice game that a whole class plays standing up."""
