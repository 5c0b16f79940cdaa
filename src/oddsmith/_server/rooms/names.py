"""Pupils' made-up names."""

_KINDS = """
Amber Bold Brave Bright Calm Clever Cosmic Eager Gentle Golden Happy Jolly Keen Kind Lively Lucky Merry Mighty
Nimble Polar Swift Sunny Wise
"""
_ANIMALS = """
Badger Bison Crane Dolphin Eagle Falcon Fox Gecko Heron Ibis Jaguar Koala Lemur Lynx Newt Otter Owl Panda Penguin
Puffin Robin Seal Tiger Toucan Walrus Wolf Wren Yak Zebra
"""


def name_for(number: int, start: int) -> str:
    """The lists' lengths share no factor, so 667 pupils in a row all get different names."""
    kinds, animals = _KINDS.split(), _ANIMALS.split()
    return f"{kinds[(start + 7 * number) % len(kinds)]} {animals[(start + 11 * number) % len(animals)]}"
