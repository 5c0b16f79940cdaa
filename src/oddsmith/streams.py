"""The random numbers of seeded games in machine words, for a compiled kernel. Importing this loads NumPy.

Game i has the key `mix(seed_key(seed) + (i + 1) * GAMMA)`, and its word n is `mix(key + n * GAMMA)`. "Seeds" in
docs/architecture.md says how each table call uses the words. None of that ever changes.
"""

from numpy import uint64

from oddsmith._rules.chances import word_groups
from oddsmith._sampling.stream import Stream
from oddsmith._sampling.words import GAMMA, below, choose_for_all, high_half, mix, roughly

__all__ = ["GAMMA", "below", "choose_for_all", "high_half", "mix", "roughly", "seed_key", "word_groups"]


def seed_key(seed: int) -> uint64:
    """The word from which the keys of all a seed's games are made."""
    return uint64(Stream(seed).key)
