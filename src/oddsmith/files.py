"""Reads the file that one of a game's rules names: text in columns, CSV, or a spreadsheet."""

from oddsmith._sheets.rows import Row, read_rows

__all__ = ["Row", "read_rows"]
