"""Works out which uses of a function's variables can still come after each point in it.

This is the usual search for live variables, backwards through the syntax, except that it keeps the uses themselves and
not just their names. The invariant: each set has every use that can be reached before its variable is next assigned.
It may have more, which is harmless.
"""

import ast
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from oddsmith._exact.outlooks.sources import Definition, Source

Uses = frozenset[ast.Name]
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_NONE: Uses = frozenset()
_CONSUMERS = (all, any, Counter, frozenset, list, max, min, set, sorted, sum, tuple)
"""These go through a generator at once, and keep no hold on it."""
_NOT_FOLLOWED = (
    *(ast.Try, ast.TryStar, ast.With, ast.Yield, ast.YieldFrom, ast.Global, ast.ClassDef),
    *(ast.Await, ast.AsyncFunctionDef, ast.AsyncFor, ast.AsyncWith),
)
_SEE_EVERY_VARIABLE = frozenset({"locals", "vars", "dir", "eval", "exec"})


class _Loop(NamedTuple):
    """The uses that can come after a `break`, and after a `continue`."""

    broken: Uses = _NONE
    continued: Uses = _NONE


def can_follow(definition: Definition) -> bool:
    """Whether control goes through a function only in the plain ways, and its variables are read only by name."""
    return not any(
        isinstance(node, _NOT_FOLLOWED) or (isinstance(node, ast.Name) and node.id in _SEE_EVERY_VARIABLE)
        for node in ast.walk(definition)
    )


def body_of(definition: Definition) -> list[ast.stmt]:
    """A function's statements. A lambda has just one."""
    return [ast.Return(definition.body)] if isinstance(definition, ast.Lambda) else definition.body


def _names_in(nodes: Iterable[ast.AST]) -> Uses:
    return frozenset(each for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name))


class Flow:
    """The uses of the variables of one function, which may be inside that of the `source`."""

    def __init__(self, definition: Definition, source: Source) -> None:
        self.source = source
        self.parent = {child: node for node in ast.walk(definition) for child in ast.iter_child_nodes(node)}
        self.later: dict[ast.expr, Uses] = {}
        """For each call and comprehension, the uses that can come once its arguments have been worked out."""
        self.uses: dict[ast.Name, Uses] = {}
        """For each place that assigns a variable, the uses that can see that value."""
        self.shared: set[str] = set()
        """The variables that an inner or outer function can reach too, and so may be used at any time."""
        self.at_first = self._block(body_of(definition), _NONE, _Loop())
        if any(name.id == "super" for name in _names_in([definition])):
            self.shared.update(each.arg for each in definition.args.args[:1])

    def consumer(self, generator: ast.GeneratorExp) -> object | None:
        """The function that a generator is handed straight to, if that is one which goes through it at once."""
        match self.parent[generator]:
            case ast.Call(func=ast.Attribute(value=ast.Constant(value=str()), attr="join"), args=[_], keywords=[]):
                return str.join
            case ast.Call(func=function, args=[given], keywords=keywords) if given is generator:
                meant = self.source.meaning(function)
                is_plain = all(isinstance(each.value, ast.Constant) for each in keywords)
                return meant if is_plain and any(meant is each for each in _CONSUMERS) else None
        return None

    def _block(self, statements: Sequence[ast.stmt], after: Uses, loop: _Loop) -> Uses:
        for statement in reversed(statements):
            after = self._statement(statement, after, loop)
        return after

    def _statement(self, statement: ast.stmt, after: Uses, loop: _Loop) -> Uses:
        match statement:
            case ast.Assign(targets=targets, value=value):
                for target in reversed(targets):
                    after = self._assigned(target, after)
                return self._expression(value, after)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                return self._expression(value, self._assigned(target, after))
            case ast.AugAssign(target=ast.Name() as target, value=value):
                return self._expression(value, self._assigned(target, after)) | {target}
            case ast.AugAssign(target=target, value=value):
                return self._expression(target, self._expression(value, after | _names_in([target])))
            case ast.Return() | ast.Raise():
                return self._in_turn(ast.iter_child_nodes(statement), _NONE)
            case ast.Break():
                return loop.broken
            case ast.Continue():
                return loop.continued
            case ast.If(test=test, body=body, orelse=otherwise):
                return self._expression(test, self._block(body, after, loop) | self._block(otherwise, after, loop))
            case ast.Match(subject=subject, cases=cases):
                bodies = [self._block(case.body, after, loop) for case in cases]
                tests = [part for case in cases for part in (case.pattern, case.guard) if part]
                return self._expression(subject, self._in_turn(tests, after.union(*bodies)))
            case ast.While() | ast.For():
                return self._loop(statement, after, loop)
            case ast.Nonlocal(names=names):
                self.shared.update(names)
                return after
        return self._expression(statement, after)

    def _loop(self, statement: ast.While | ast.For, after: Uses, outer: _Loop) -> Uses:
        finished = self._block(statement.orelse, after, outer)
        top = _NONE
        while True:  # Each time round finds the uses in one more pass of the loop, until there are no more.
            body = self._block(statement.body, top, _Loop(after, top))
            if isinstance(statement, ast.While):
                found = self._expression(statement.test, body | finished)
            else:
                found = self._assigned(statement.target, body) | finished
            if found == top:
                return top if isinstance(statement, ast.While) else self._expression(statement.iter, top)
            top = found

    def _assigned(self, target: ast.expr, after: Uses) -> Uses:
        match target:
            case ast.Name(id=name):
                self.uses[target] = frozenset(use for use in after if use.id == name)
                return after - self.uses[target]
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                for part in reversed(parts):
                    after = self._assigned(part, after)
                return after
        return self._expression(target, after)

    def _in_turn(self, nodes: Iterable[ast.AST], after: Uses) -> Uses:
        for node in reversed(list(nodes)):
            after = self._expression(node, after)
        return after

    def _expression(self, node: ast.AST, after: Uses) -> Uses:
        """A name that is assigned or deleted in some unusual way counts as a use, of all that it holds."""
        is_lazy = isinstance(node, ast.GeneratorExp) and not self.consumer(node)
        if is_lazy or isinstance(node, Definition):
            self.shared.update(name.id for name in _names_in([node]))
            return after
        if isinstance(node, ast.Name):
            return after | {node}
        if isinstance(node, Comprehension):
            return self._comprehension(node, after)
        if isinstance(node, ast.Call):
            self.later[node] = after
        return self._in_turn(ast.iter_child_nodes(node), after)

    def _comprehension(self, node: Comprehension, after: Uses) -> Uses:
        """It has variables of its own. Any other that it uses is wanted until it has finished."""
        first, *others = node.generators
        inside: list[ast.expr] = [*first.ifs, *(part for each in others for part in (each.iter, *each.ifs))]
        inside += [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        targets = _names_in(each.target for each in node.generators)
        own = {target.id for target in targets if isinstance(target.ctx, ast.Store)}
        every = self._in_turn(inside, targets if len(own) < len(targets) else _NONE)
        if others:  # The inner loop comes round again to the outer one's variables.
            self._in_turn(inside, frozenset(use for use in every if use.id in own))
        for target in targets:
            self.uses[target] = frozenset(use for use in every if use.id == target.id)
        self.later[node] = after | {use for use in every if use.id not in own}
        return self._expression(first.iter, self.later[node])
