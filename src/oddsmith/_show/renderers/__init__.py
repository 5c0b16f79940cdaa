"""One renderer for each medium. Each knows every block of `_show/document.py`, and nothing about games."""
