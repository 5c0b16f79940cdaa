"""The page that offers other opponents, when the perfect player is slow to get ready or cannot play at all."""

from collections.abc import Mapping
from typing import NamedTuple

from oddsmith._errors import NoTheory
from oddsmith._rules.seats import SOLVED
from oddsmith._study.seats import PERSON
from oddsmith._web.settings import Setting
from oddsmith._web.visits import Reply


class Offer(NamedTuple):
    """Another way to fill the perfect player's seats."""

    words: str
    about: str
    seats: Mapping[str, str]


def offers_for(setting: Setting, seats: Mapping[str, str]) -> list[Offer]:
    """An offer for each strategy that needs no working out."""
    perfect = [player for player in setting.deciders if seats[player] in SOLVED]
    strategies = {name: about for player in perfect for name, about in setting.deciders[player].items()}
    offers = []
    for name, about in strategies.items():
        if name in SOLVED:
            continue
        others = {player: name if name in setting.deciders[player] else "random" for player in perfect}
        words = "Let the computer play at random" if name == "random" else f"Let the computer play “{name}”"
        offers.append(Offer(words, about, {**seats, **others}))
    return offers


def other_opponents(
    setting: Setting,
    tab: str,
    seats: Mapping[str, str],
    reason: NoTheory | None,
    kept: Mapping[str, object],
    so_far: Mapping[str, object],
) -> Reply:
    """`reason` is None while best play is still being worked out. `so_far` is the query that each offer carries on."""
    offers = offers_for(setting, seats)
    if tab == "play":
        people = {player: PERSON if name in SOLVED else name for player, name in seats.items()}
        offers.append(Offer("Let a person play", "Take turns on this device.", people))
    return setting.page(
        tab,
        "opponents.html",
        setting.link(tab, seats, **so_far),
        status=200 if reason is None else 400,
        reason=reason,
        offers=offers,
        is_begun=bool(so_far.get("moves")),
        seats=seats,
        kept=kept,
        outlasts_seats=so_far,
    )
