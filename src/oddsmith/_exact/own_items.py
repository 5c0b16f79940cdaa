"""Hands each run of a turn the items that it made itself, where a listing has kept those of an earlier run."""

from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import unrepeatable
from oddsmith._rules.identity import is_fixed
from oddsmith._rules.picks import FromItems
from oddsmith._rules.setup import Setup
from oddsmith._values import ATOMS


def over_copies(chance: Chance, setup: Setup) -> FromItems | None:
    """The call over copies of its items, if the rules could change them or tell like ones apart."""
    if not isinstance(chance, FromItems) or isinstance(chance.items, range):
        return None
    if ATOMS.issuperset(map(type, chance.items)):
        return None
    if is_fixed(chance.items) and not setup.memory.tells_look_alikes_apart:
        return None
    return chance.preserved(setup.preserved, setup.memory.kind_of)


def outcome_again(chance: Chance, earlier: Chance | None, outcome: object, is_a_copy: bool) -> object:
    """An earlier call's outcome, for a call whose arguments are not equal to its own, though its outcomes must be."""
    if is_a_copy and isinstance(earlier, FromItems) and isinstance(chance, FromItems):
        if (chance.call, chance.total, len(chance.items)) != (earlier.call, earlier.total, len(earlier.items)):
            raise unrepeatable()
        return chance.counterpart(earlier, outcome)
    if earlier is None or chance.shape() != earlier.shape():
        raise unrepeatable()
    return outcome
