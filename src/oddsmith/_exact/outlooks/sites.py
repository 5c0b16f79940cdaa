"""Marks a function's syntax, so that all that it holds at a table call can be seen from outside.

Its variables can be seen in its frame. But in the middle of `hits + sum(table.roll() >= 5 for _ in range(8))`, Python
also holds the old `hits`, its place in the range, and the sum so far. So that line becomes, in effect,

    hold(hits) + sum(gather(call(table.roll) >= 5 for _ in loop(range(8))))

which does just what it did before. Each `call` and `gather` is a site. A table call that is reached in any other way
has no outlook, so a guess about which calls lead to the table can cost only time.
"""

import ast
import copy
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple, TypeVar

from oddsmith._exact.outlooks.flow import Flow, body_of, can_follow
from oddsmith._exact.outlooks.hazards import name_called
from oddsmith._exact.outlooks.looks import WHOLE, Look, Reading, in_order
from oddsmith._exact.outlooks.readings import Reader
from oddsmith._exact.outlooks.sources import MARKS, UNKNOWN, Definition, Source

Held = tuple[tuple[int, Reading], ...]
"""The values that a frame holds in the middle of a line or a loop: the number of each one's mark, and its reading."""
_Node = TypeVar("_Node", bound=ast.AST)
_Gathering = ast.ListComp | ast.SetComp | ast.GeneratorExp
_IN_TURN = ast.BinOp | ast.UnaryOp | ast.Compare | ast.Tuple | ast.List | ast.Subscript | ast.Attribute | ast.Starred
"""Expressions whose parts are worked out from left to right, and held until the last one is."""
_NOT_REPEATED = frozenset({ast.Call, ast.NamedExpr, ast.Slice})
"""The target of a `+=` is worked out twice, and its parts are held. That cannot be done with these."""


class Site(NamedTuple):
    """A place at which a function may be waiting for the table, and what it will go on to read."""

    variables: tuple[tuple[str, Reading], ...]
    held: Held
    value: Reading
    """What is read of the call's value, or of the list that is being gathered."""
    game_name: str | None
    """The variable that the readings have taken to be the game."""
    stops_at: bool | None = None
    """For `any` and `all`, the truth of the item that ends the gathering."""
    is_a_total: bool = False
    """Whether it gathers the same roll again and again, only to add them up."""
    adds_to_a_total: bool = False
    """Whether it is the roll in a loop of just `total += table.roll()`. It holds the loop, and then the total."""
    totals: frozenset[str] = frozenset()
    """The variables to which items will be added in any order. Each begins as a whole number, but may not stay one."""

    def given(self, variables: Mapping[str, object]) -> "Site":
        """The site, for a frame with these variables. A total that is a float shows the order of what is added."""
        if not (self.totals and any(isinstance(variables.get(name), float) for name in self.totals)):
            return self
        return self._replace(
            variables=tuple((name, in_order(reading)) for name, reading in self.variables),
            held=tuple((number, in_order(reading)) for number, reading in self.held),
            value=in_order(self.value),
        )


def may_deal(call: ast.Call, dealing: Container[str]) -> bool:
    """Whether a call is to one of these functions, or is handed the table."""
    return name_called(call) in dealing or any(isinstance(each, ast.Name) and each.id == "table" for each in call.args)


def _mark(name: str, number: int, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Constant(MARKS), name, ast.Load()), [ast.Constant(number), *arguments], [])


class Marker:
    """Plans the marks in one function, and in those inside it. It adds their `sites` to a list that all share."""

    def __init__(self, reader: Reader, dealing: Container[str], sites: list[Site]) -> None:
        self._reader, self._dealing, self._sites = reader, dealing, sites
        self._site_of: dict[ast.AST, int] = {}
        self._holds: dict[ast.AST, tuple[str, int]] = {}
        self._old_values: dict[ast.AST, int] = {}
        self._marks = 0

    def marked(self, source: Source) -> Definition | None:
        """A marked copy of the function, or None if it has no site."""
        assert source.definition is not None
        outermost = self._reader
        for definition in ast.walk(source.definition):
            if isinstance(definition, Definition) and can_follow(definition):
                is_inner = definition is not source.definition
                self._reader = Reader(definition, Flow(definition, source), outermost.others) if is_inner else outermost
                self._block(body_of(definition), ())
        return self._rebuilt(source.definition) if self._site_of else None

    def _deals(self, *nodes: ast.AST) -> bool:
        parts = (each for node in nodes for each in ast.walk(node))
        return any(isinstance(each, ast.Call) and may_deal(each, self._dealing) for each in parts)

    def _hold(self, node: ast.expr, how: str, reading: Reading) -> Held:
        self._marks += 1
        self._holds[node] = how, self._marks
        return ((self._marks, reading),)

    def _hold_loop(self, loop: ast.For | ast.comprehension) -> Held:
        return self._hold(loop.iter, "loop", (Look("each", then=self._reader.of_target(loop.target)),))

    def _site(self, node: ast.expr, held: Held, value: Reading, stops_at: bool | None = None) -> None:
        reader, flow = self._reader, self._reader.flow
        later = flow.later[node]
        names = sorted(name for name in flow.shared | {use.id for use in later} if flow.source.is_variable(name))
        variables = tuple((name, reader.of_variable(name, later)) for name in names)
        self._site_of[node] = len(self._sites)
        totals = reader.order.totals_to_come(later)
        self._sites.append(Site(variables, held, value, flow.source.game_name, stops_at, totals=totals))

    def _block(self, statements: Sequence[ast.stmt], held: Held) -> None:
        for statement in filter(self._deals, statements):
            match statement:
                case ast.For(iter=items, body=body, orelse=otherwise):
                    self._expression(items, held)
                    self._block(body, held + self._hold_loop(statement))
                    if self._is_a_total(statement):
                        self._sites[-1] = self._sites[-1]._replace(adds_to_a_total=True)
                    self._block(otherwise, held)
                case ast.While(test=test, body=body, orelse=otherwise) | ast.If(test=test, body=body, orelse=otherwise):
                    self._expression(test, held)
                    self._block([*body, *otherwise], held)
                case ast.Match(subject=subject, cases=cases):
                    self._expression(subject, held)
                    self._block([each for case in cases for each in case.body], held)
                case ast.Assign(targets=[ast.Subscript() as target], value=value):
                    self._in_turn([value, target], held)
                case ast.AugAssign(target=target, value=value) if not self._deals(value):
                    self._expression(target, held)
                case ast.AugAssign(target=target, value=value) if not _NOT_REPEATED & set(map(type, ast.walk(target))):
                    # Python has found whose score it is already, and the call may change what that was found from.
                    places = [part for part in ast.iter_child_nodes(target) if isinstance(part, ast.expr)]
                    found = [each for part in places for each in self._hold(part, "hold", WHOLE)]
                    self._marks += 1
                    self._old_values[statement] = self._marks
                    self._expression(value, (*held, *found, (self._marks, WHOLE)))
                case ast.Assign() | ast.AnnAssign() | ast.Return() | ast.Expr() if statement.value:
                    self._expression(statement.value, held)

    def _expression(self, node: ast.expr, held: Held) -> None:
        if not self._deals(node):
            return
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        match node:
            case ast.BoolOp() | ast.IfExp() | ast.NamedExpr():
                for part in parts:
                    self._expression(part, held)
            case ast.ListComp() | ast.SetComp():
                self._gathering(node, held, None)
            case ast.DictComp(generators=[outermost, *_]):
                self._expression(outermost.iter, held)
            case ast.GeneratorExp() if consumer := self._reader.flow.consumer(node):
                self._gathering(node, held, consumer is any if consumer in (any, all) else None)
            case ast.Call(func=function, args=arguments, keywords=keywords) if all(each.arg for each in keywords):
                first = function.value if isinstance(function, ast.Attribute) else function
                self._in_turn([first, *arguments, *(each.value for each in keywords)], held)
                if may_deal(node, self._dealing):
                    self._site(node, held, self._reader.of(node))
            case _ if isinstance(node, _IN_TURN):
                self._in_turn(parts, held)

    def _in_turn(self, parts: Sequence[ast.expr], held: Held) -> None:
        for at, part in enumerate(parts):
            self._expression(part, held)
            if not self._deals(*parts[at + 1 :]):
                return
            if isinstance(part, ast.Starred):
                held += self._hold(part.value, "spread", self._reader.of(part.value))
            elif isinstance(part, ast.List | ast.Set | ast.Dict) or self._reader.flow.source.meaning(part) is UNKNOWN:
                held += self._hold(part, "hold", self._reader.of(part))

    def _gathering(self, node: _Gathering, held: Held, stops_at: bool | None) -> None:
        """The first loop's items are found in the function's own frame. All the rest has a frame to itself."""
        first, *others = node.generators
        self._expression(first.iter, held)
        if not self._deals(node.elt, *first.ifs, *others):
            return
        reading = self._reader.of_what_fills(node) if isinstance(node, ast.SetComp) else self._reader.of(node)
        self._site(node, held + self._hold_loop(first), reading, stops_at)
        self._sites[-1] = self._sites[-1]._replace(is_a_total=self._is_a_total(node))
        inner: Held = ()
        for generator in node.generators:
            if generator is not first:
                self._expression(generator.iter, inner)
                inner += self._hold_loop(generator)
            for test in generator.ifs:
                self._expression(test, inner)
        self._expression(node.elt, inner)

    def _is_the_same_roll(self, node: ast.expr, loop: ast.For | ast.comprehension, total: str = "") -> bool:
        """Whether an expression is one roll, of the same die each time round a loop that adds to a `total`."""
        if not isinstance(node, ast.Call) or name_called(node) != "roll" or node.keywords:
            return False
        parts = [each for part in (node.func, *node.args) for each in ast.walk(part)]
        is_steady = not any(
            isinstance(each, ast.Call | ast.NamedExpr) or getattr(each, "id", None) == total for each in parts
        )
        return is_steady and self._reader.of_target(loop.target) == ()

    def _is_a_total(self, node: _Gathering | ast.For) -> bool:
        """Whether a loop does nothing but add up rolls."""
        match node:
            case ast.For(body=[ast.AugAssign(target=ast.Name(id=total), op=ast.Add(), value=roll)]):
                return self._is_the_same_roll(roll, node, total) and total not in self._reader.flow.shared
            case ast.ListComp(generators=[loop]) | ast.GeneratorExp(generators=[loop]) if not loop.ifs:
                is_only_added = {look.kind for look in self._reader.of(node)} - {"len"} == {"sum"}
                return is_only_added and self._is_the_same_roll(node.elt, loop)
        return False

    def _rebuilt(self, node: _Node) -> _Node:
        """A copy with its marks in place."""
        new = copy.copy(node)
        for name, part in ast.iter_fields(node):
            if isinstance(part, ast.AST):
                setattr(new, name, self._with_its_mark(part))
            elif isinstance(part, list):
                setattr(new, name, [self._with_its_mark(each) if isinstance(each, ast.AST) else each for each in part])
        return new

    def _with_its_mark(self, node: ast.AST) -> ast.AST:
        new = self._rebuilt(node)
        if isinstance(new, ast.AugAssign) and node in self._old_values:
            old = copy.copy(new.target)
            old.ctx = ast.Load()
            both = ast.Tuple([_mark("hold", self._old_values[node], old), new.value], ast.Load())
            new.value = ast.Subscript(both, ast.Constant(1), ast.Load())
        if isinstance(new, ast.Call) and node in self._site_of:
            keywords, new = new.keywords, _mark("call", self._site_of[node], new.func, *new.args)
            new.keywords = keywords
        elif isinstance(new, _Gathering) and node in self._site_of:
            new = _mark("gather", self._site_of[node], ast.GeneratorExp(new.elt, new.generators))
            if isinstance(node, ast.SetComp):
                new = ast.Set([ast.Starred(new, ast.Load())])
        if isinstance(new, ast.expr) and node in self._holds:
            new = _mark(*self._holds[node], new)
        return ast.copy_location(new, node)
