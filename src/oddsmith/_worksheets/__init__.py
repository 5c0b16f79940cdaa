"""A teacher's worksheet: a copy of a game's lesson that she can change, keep and share.

`worksheet.py` has the data, and `file.py` the stored format. A worksheet holds all of its words and questions as plain
values, and never an answer. `lesson_copy.py` makes one from a lesson, and `ready.py` turns it back into tasks that an
engine can answer. `edits.py` has the changes that can be made to it, and `versions.py` its other versions and rules.
Both keep each task's words and its key together by the means in `task_words.py`.
"""
