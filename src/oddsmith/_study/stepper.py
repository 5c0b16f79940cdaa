"""The former home of `deciding_players`."""

from oddsmith._study.seats import deciding_players

__all__ = ["deciding_players"]
