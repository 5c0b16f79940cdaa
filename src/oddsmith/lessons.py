"""What a game needs in order to bring its own lesson, what-ifs, printable pieces and class activity."""

from oddsmith._rules.lessons import Lesson, Task, WhatIf
from oddsmith._rules.pieces import ClassActivity, Piece
from oddsmith._sampling.seeded import seeded_table
from oddsmith._values import in_words

__all__ = ["ClassActivity", "Lesson", "Piece", "Task", "WhatIf", "in_words", "seeded_table"]
