"""Saves all that a game's code can reach, so that it can be put back as it was."""

import copy
from collections.abc import Callable, Mapping
from functools import partial

from oddsmith._rules.reach import Container, Reach, contents_of
from oddsmith._values import attributes_of


class Saved:
    """What each container, object, namespace and closure held at one moment."""

    def __init__(self, reach: Reach) -> None:
        self._containers = [(each, copy.copy(each)) for each in reach.containers]
        self._objects = [(each, attributes_of(each)) for each in reach.objects.values()]
        self._namespaces = [(each, each.used_members()) for each in reach.namespaces]
        self._cells = [(cell, contents_of(cell)) for _, cell in reach.cells]

    def restore(self) -> None:
        """Put it all back, in place, since the game's code holds these very objects."""
        for container, contents in self._containers:
            _refill(container, contents)
        for thing, attributes in self._objects:
            # Through `object`, to get past a frozen dataclass or the user's own `__setattr__`.
            assign, delete = partial(object.__setattr__, thing), partial(object.__delattr__, thing)
            _put_back(attributes, attributes_of(thing), assign, delete)
        for namespace, members in self._namespaces:
            owner, now = namespace.owner, namespace.used_members()
            if isinstance(owner, dict):
                _put_back(members, now, owner.__setitem__, owner.__delitem__)
            else:
                _put_back(members, now, partial(setattr, owner), partial(delattr, owner))
        for cell, value in self._cells:
            if contents_of(cell) is not value:
                cell.cell_contents = value


def _refill(container: Container, contents: Container) -> None:
    if isinstance(container, set):
        if container != contents:  # Filling it again could change its order.
            container.clear()
            container.update(contents)
        return
    container.clear()
    if not isinstance(container, dict):
        container.extend(contents)
    elif isinstance(contents, dict):
        for key, value in contents.items():  # Not `update`, which for a Counter means something else.
            container[key] = value


def _put_back(
    then: Mapping[str, object],
    now: Mapping[str, object],
    assign: Callable[[str, object], None],
    delete: Callable[[str], None],
) -> None:
    for name in now.keys() - then.keys():
        delete(name)
    for name, value in then.items():
        if name not in now or now[name] is not value:
            assign(name, value)
