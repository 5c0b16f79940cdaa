"""The commands that change lists and matrices in place, or move variables. Each function reads one command's rest."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from oddsmith._ti.expressions import Parser
from oddsmith._ti.memory import OWN_LISTS, VARIABLES
from oddsmith._ti.values import Error, Matrix, common_length, each_cell, listed, matrix, number, whole

Do = Callable[[], None]
_NEVER_ARCHIVED = "RTXYθ"


def _delete(parser: Parser) -> Do:
    name, memory = parser.name(*VARIABLES, "equation"), parser.memory
    if name.kind == "equation":
        return lambda: memory.equations.update({name.text: ""})
    if name.kind == "variable" and len(name.text) > 1:
        raise Error("SYNTAX", "A window setting cannot be deleted.")
    return partial(memory.values.delete, name.text)


def _archive(parser: Parser, *, back: bool = False) -> Do:
    name, values = parser.name(*VARIABLES).text, parser.memory.values
    if not back and name[0] in _NEVER_ARCHIVED:
        raise Error("VARIABLE", f"The calculator needs {name} for graphs, so it cannot be archived.")
    return partial(values.unarchive if back else values.archive, name)


def _set_up_editor(parser: Parser) -> Do:
    """There is no editor here, but programs use this to make or unarchive a list without changing it."""
    names = OWN_LISTS if parser.is_finished else parser.separated(parser.list_name)
    values = parser.memory.values

    def do() -> None:
        for name in names:
            values.setdefault(name, [])
            values.unarchive(name)

    return do


def _clear_lists(parser: Parser) -> Do:
    names = parser.separated(parser.list_name)

    def do() -> None:
        for name in names:
            parser.memory.store(name, [])

    return do


def _clear_all_lists(parser: Parser) -> Do:
    values = parser.memory.values
    return lambda: values.update({name: [] for name, value in values.items() if isinstance(value, list)})


def _fill(parser: Parser) -> Do:
    value, memory = parser.expression(), parser.memory
    parser.comma("Write it as Fill(number,list) or Fill(number,matrix).")
    target = parser.list_name("matrix")
    parser.close()
    return lambda: memory.store(target, each_cell(lambda _, new: new, memory.values[target], number(value())))


def _sort(parser: Parser, *, down: bool = False) -> Do:
    names, memory = parser.separated(parser.list_name), parser.memory
    parser.close()

    def do() -> None:
        lists = [listed(memory.values[name]) for name in names]
        ranks = sorted(range(common_length(lists)), key=lists[0].__getitem__, reverse=down)
        for name, values in zip(names, lists, strict=True):
            memory.store(name, [values[rank] for rank in ranks])

    return do


def _lists_to_matrix(parser: Parser) -> Do:
    """Each list is a column. Short ones are filled out with zeros."""
    columns = []
    while parser.next.kind != "matrix":
        columns.append(parser.expression())
        parser.comma("Write it as List►matr(list,…,matrix).")
    target = parser.name("matrix").text
    parser.close()
    return lambda: parser.memory.store(target, Matrix(zip_longest(*(listed(c()) for c in columns), fillvalue=0.0)))


def _matrix_to_lists(parser: Parser) -> Do:
    """Either the columns in order, or the one whose number is given."""
    source, memory = parser.expression(), parser.memory
    parser.comma("Write it as Matr►list(matrix,list,…) or Matr►list(matrix,column,list).")
    column = None
    if not parser.is_at_whole_list():
        column = parser.expression()
        if not parser.take(","):
            raise parser.expected("a comma and a list")
    names = [parser.list_name()] if column else parser.separated(parser.list_name)
    parser.close()

    def do() -> None:
        columns = matrix(source()).columns
        if column:
            columns = [columns[whole(column(), 1, len(columns), "The column", "INVALID DIM") - 1]]
        for name, values in zip(names, columns, strict=False):
            memory.store(name, values)

    return do


LIST_COMMANDS: dict[str, Callable[[Parser], Do]] = {
    "delvar": _delete,
    "archive": _archive,
    "unarchive": partial(_archive, back=True),
    "setupeditor": _set_up_editor,
    "clrlist": _clear_lists,
    "clralllists": _clear_all_lists,
    "fill": _fill,
    "sorta": _sort,
    "sortd": partial(_sort, down=True),
    "list►matr": _lists_to_matrix,
    "matr►list": _matrix_to_lists,
}
