"""The collector's game: its rules, a start that names the toys, and a picture."""

import math

from oddsmith import Table, View, hook, pictures
from oddsmith.games._collector.rules import CollectorRules

_MOST_KINDS_NAMED = 1_000
"""Past this, the record of a whole game would not fit in memory if each state named its toys."""
_MOST_KINDS_DRAWN = 60


class Collector(CollectorRules):
    __doc__ = CollectorRules.__doc__

    @hook
    def start_in_full(self, table: Table) -> int | frozenset[int]:
        """On a real table each toy has its number, and a second toy 6 is a repeat."""
        return frozenset() if self.kinds <= _MOST_KINDS_NAMED else self.start(table)

    def picture(self, view: View) -> str:
        """A shelf with a place for each kind."""
        have = self.kinds if view.results else view.state
        if isinstance(have, int):
            have = range(1, have + 1)
        places, across = min(self.kinds, _MOST_KINDS_DRAWN), min(self.kinds, 6 if self.kinds <= 24 else 10)
        width, height = max(across * 64 + 12, 240), math.ceil(places / across) * 64 + 52
        parts = []
        for place in range(places):
            x, y = width / 2 + (place % across - (across - 1) / 2) * 64, 42 + place // across * 64
            hue = pictures.HUES[place % len(pictures.HUES)]
            parts.append(pictures.token(x, y, 28, hue, "★") if place + 1 in have else pictures.blank(x, y, 52))
        caption = f"{len(have)} of {self.kinds} kinds. Boxes: {view.tallies.get('boxes', 0)}"
        parts.append(pictures.label(width / 2, height - 20, caption, 17))
        return pictures.picture(width, height, self.describe(view), *parts)
