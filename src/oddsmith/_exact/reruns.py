"""Runs again the paths that a listing has kept, to find rules that do not repeat."""

from functools import partial

from oddsmith._exact.turn_tree import Listing
from oddsmith._rules.faults import Fault
from oddsmith._rules.memory import Snapshot
from oddsmith._rules.purity import forbidding_random, memory_fault

_MOST_WATCHED, _MOST_RUN_AFRESH = 2_000, 50


def faults_on_kept_paths(listing: Listing, before: Snapshot) -> dict[int, Fault]:
    """The faults found, by index into `listing.kept`. `before` is the game's memory before anything was listed."""
    faults = _going_differently(listing)
    # What the rules remember is the cause of any other fault, and says more.
    return _remembering(listing, before) or faults or _going_differently_afresh(listing)


def _going_differently(listing: Listing) -> dict[int, Fault]:
    faults: dict[int, Fault] = {}
    # Backwards, so that rules which count their calls do not fall into step with the first time round.
    for index in reversed(range(len(listing.kept))):
        try:
            with forbidding_random():
                listing.rerun(listing.kept[index])
        except Fault as fault:
            faults[index] = fault
    return faults


def _remembering(listing: Listing, before: Snapshot) -> dict[int, Fault]:
    """The first path that changes something which the rules consult, even on this later run, as no cache would."""
    memory = listing.setup.memory
    if memory.changes(before):
        stride = len(listing.kept) // _MOST_WATCHED + 1
        if found := memory_fault(memory, (partial(listing.rerun, path) for path in listing.kept[::stride])):
            return {found.replay * stride: found.fault}
    return {}


def _going_differently_afresh(listing: Listing) -> dict[int, Fault]:
    """The first path that changes when all that the rules have stored is forgotten, as it would not for a cache."""
    memory = listing.setup.memory
    for index in range(0, len(listing.kept), len(listing.kept) // _MOST_RUN_AFRESH + 1):
        if not memory.is_worth_forgetting():
            break
        try:
            with memory.as_at_first():
                listing.rerun(listing.kept[index])
        except Fault as fault:
            return {index: fault}
    return {}
