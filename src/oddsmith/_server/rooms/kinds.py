"""The kinds of room in which a class plays together, by `mode`. `_web/room_modes.py` says which games suit each."""

from oddsmith._server.rooms.kind import Kind

KINDS: dict[str, Kind] = {}
