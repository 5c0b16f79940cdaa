"""The kinds of room in which a class plays together, by `mode`. `_web/room_modes.py` says which games suit each."""

from oddsmith._server.rooms.kind import Kind
from oddsmith._server.rooms.pairs import PAIRS
from oddsmith._server.rooms.same_dice import SAME_DICE
from oddsmith._server.rooms.votes import VOTE

KINDS: dict[str, Kind] = {"pairs": PAIRS, "vote": VOTE, "shared": SAME_DICE}
