"""Judges whether code can tell in what order some items came. If it cannot, their orders are listed as one.

Every test here errs on the side of keeping the order.
"""

import ast
from collections import Counter
from collections.abc import Callable, Iterator

from oddsmith._exact.outlooks.constants import CHEAP_SIGNS, index_of, is_plain, look_up
from oddsmith._exact.outlooks.flow import Comprehension, Flow, Uses
from oddsmith._exact.outlooks.looks import ADDS, IN_ANY_ORDER, STOPS, Reading

_SEARCHES = (ast.In, ast.NotIn)


class Order:
    """The questions of order in one function. `reading_of` gives what is read of an expression's value there."""

    def __init__(self, flow: Flow, reading_of: Callable[[ast.expr], Reading]) -> None:
        self._flow, self._reading_of = flow, reading_of
        self._meaning = flow.source.meaning

    def ignores_order(self, node: ast.expr) -> bool:
        """Whether all that is read of some items is the same in any order."""
        return all(look.kind in IN_ANY_ORDER for look in self._reading_of(node))

    def way_through(self, node: ast.AST) -> str | None:
        """Whether a comprehension, with the code that it is given to, ADDS or STOPS."""
        if not isinstance(node, ast.ListComp | ast.GeneratorExp):
            return None
        if isinstance(node, ast.GeneratorExp) and self._flow.consumer(node) in (any, all):
            return None if all(map(self._suits_any_kind, (node.elt, *node.generators[0].ifs))) else STOPS
        ways = [ADDS if look.kind == "sum" else look.detail for look in self._reading_of(node)]
        is_a_count = _only_counts(node.elt) or _gives_equal_items(node)
        return ADDS if ADDS in ways and not is_a_count else STOPS if STOPS in ways else None

    def is_in_any_order(self, node: ast.AST) -> bool:
        """Whether a comprehension makes plain items, each from one that it is given, for code that ignores order."""
        assert isinstance(node, Comprehension)
        if isinstance(node, ast.DictComp) or len(node.generators) > 1:
            return False
        (generator,) = node.generators
        own = {name.id for name in _names_assigned(generator.target)}
        if not (own and self._is_plain_item(node.elt, own) and all(map(self._only_looks, generator.ifs))):
            return False
        if isinstance(node, ast.GeneratorExp) and not self._flow.consumer(node):
            return False
        parts = (node.elt, *generator.ifs)
        if self.way_through(node) == STOPS and any(self._may_fail(part) or _has_branches(part) for part in parts):
            return False
        if _may_mix_kinds(node.elt) and not self._hides_ties(node):
            return False
        return self.hides_its_order(node) if isinstance(node, ast.SetComp) else self.ignores_order(node)

    def _hides_ties(self, node: ast.expr) -> bool:
        """Whether 1 and True are alike to the code that is given some items. `max` gives whichever came first."""
        if isinstance(node, ast.GeneratorExp) and self._flow.consumer(node) in (any, all):
            return True
        return not isinstance(node, ast.SetComp) and all(look.kind in ("sum", "len") for look in self._reading_of(node))

    def _may_fail(self, node: ast.AST) -> bool:
        """Whether an expression may fail for one value, and not for another of the same kind."""
        match node:
            case ast.BinOp(op=ast.Div() | ast.FloorDiv() | ast.Mod(), right=right) if not is_plain(
                self._meaning(right)
            ):
                return True
            case ast.Subscript(slice=index) if index_of(index, self._flow.source) is None:
                return True
            case ast.Attribute(attr="index"):
                return True
        return any(map(self._may_fail, ast.iter_child_nodes(node)))

    def _suits_any_kind(self, node: ast.AST) -> bool:
        """Whether an expression only asks if things are equal, as `rank == "A"` does, which cannot fail."""
        match node:
            case ast.Compare(left=left, ops=[ast.In() | ast.NotIn()], comparators=[items]):
                return isinstance(self._meaning(items), tuple | list | set | dict) and self._suits_any_kind(left)
            case ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() | ast.In() | ast.NotIn() | ast.BinOp() | ast.Call():
                return False
        return not self._may_fail(node) and all(map(self._suits_any_kind, ast.iter_child_nodes(node)))

    def only_adds_up(self, loop: ast.For) -> bool:
        """Whether a loop only adds plain items to totals that begin as whole numbers, and does nothing else."""
        targets, flow = _names_assigned(loop.target), self._flow
        own = {name.id for name in targets}
        inside = {each for step in loop.body for each in ast.walk(step) if isinstance(each, ast.Name)}
        totals = {name.id for name in inside if isinstance(name.ctx, ast.Store)}
        if not own or own & totals or (own | totals) & flow.shared:
            return False
        if any(name.id in totals for name in inside if isinstance(name.ctx, ast.Load)):
            return False
        if not all(target in flow.uses and flow.uses[target] <= inside for target in targets):
            return False
        starts = [target for node in flow.parent for target in _set_to_a_whole_number(node)]
        bindings = Counter(name.id for name in inside.union(starts))
        is_whole = all(bindings[name] == flow.source.bindings[name] for name in totals)
        return is_whole and all(self._only_adds(step, own) for step in loop.body)

    def totals_to_come(self, uses: Uses) -> frozenset[str]:
        """The variables to which these uses add items in a loop that `only_adds_up`."""
        loops = (node for node in self._flow.parent if isinstance(node, ast.For) and way_through_a_loop(node) == ADDS)
        steps = (step for loop in loops if self.only_adds_up(loop) for step in ast.walk(loop))
        added_to = {step.target for step in steps if isinstance(step, ast.AugAssign)}
        return frozenset(use.id for use in uses if use in added_to)

    def may_be_added_in_a_later_round(self, use: ast.Name) -> bool:
        """Whether a use hands items to a variable that an earlier line of the same loop adds up.

        By then the total may be a float, though it was a whole number at every table call so far.
        """
        statement = next((node for node in self._around(use) if isinstance(node, ast.stmt)), None)
        if not isinstance(statement, ast.Assign):
            return False
        assigned = {name.id for target in statement.targets for name in _names_assigned(target)}
        rounds = (node for node in self._around(statement) if isinstance(node, ast.For | ast.While))
        inside = (node for each in rounds for node in ast.walk(each))
        return any(
            isinstance(loop, ast.For)
            and loop.lineno < statement.lineno
            and any(isinstance(name, ast.Name) and name.id in assigned for name in ast.walk(loop.iter))
            and self.only_adds_up(loop)
            for loop in inside
        )

    def _around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold this one, from the nearest outwards."""
        while node in self._flow.parent:
            node = self._flow.parent[node]
            yield node

    def _only_adds(self, step: ast.stmt, own: set[str]) -> bool:
        match step:
            case ast.If(test=test, body=body, orelse=otherwise):
                return self._only_looks(test) and all(self._only_adds(each, own) for each in (*body, *otherwise))
            case ast.AugAssign(target=ast.Name(), op=ast.Add() | ast.Sub(), value=value):
                return self._is_plain_item(value, own)
        return isinstance(step, ast.Pass | ast.Continue)

    def _only_looks(self, node: ast.expr) -> bool:
        """Whether working out an expression changes nothing."""
        if self._flow.source.hazards.has_unseen_changes:
            return False
        is_touchy = self._flow.source.hazards.has_touchy_values
        for each in ast.walk(node):
            match each:
                case ast.Call() | ast.Subscript() if look_up(each, self._flow.source):
                    pass
                case ast.Call(func=ast.Attribute(attr="count" | "startswith" | "endswith"), args=[item]):
                    if not isinstance(item, ast.Constant) or not isinstance(item.value, str):
                        return False  # It may be `table.count`.
                case ast.Call() | ast.NamedExpr():
                    return False
                case ast.Compare(ops=signs, comparators=others) if is_touchy:
                    searched = (other for sign, other in zip(signs, others, strict=True) if type(sign) in _SEARCHES)
                    if not all(is_plain(self._meaning(other)) for other in searched):
                        return False
                case ast.Subscript(slice=index) if is_touchy and index_of(index, self._flow.source) is None:
                    return False
        return True

    def _is_plain_item(self, node: ast.expr, own: set[str]) -> bool:
        """Whether an expression is a part of a comprehension's item, a yes or no, or made of those in whole numbers."""
        if found := look_up(node, self._flow.source):
            return found.gives_one_kind and self._is_plain_item(found.key, own)
        match node:
            case ast.Name(id=name):
                return name in own
            case ast.Constant(value=value):
                return not isinstance(value, float | complex)
            case ast.Compare() | ast.UnaryOp(op=ast.Not()) | ast.Call():
                return self._only_looks(node)
            case ast.Attribute(value=value):
                return self._is_plain_item(value, own)
            case ast.Subscript(value=value, slice=index):
                return self._is_plain_item(value, own) and index_of(index, self._flow.source) is not None
            case ast.BinOp(left=left, op=sign, right=right) if isinstance(sign, CHEAP_SIGNS | ast.Mult):
                return self._is_plain_item(left, own) and self._is_plain_item(right, own)
            case ast.IfExp(test=test, body=one, orelse=other):
                return self._only_looks(test) and self._is_plain_item(one, own) and self._is_plain_item(other, own)
        return False

    def hides_its_order(self, node: ast.expr) -> bool:
        """For a set or a Counter, which can show the order in which it was filled."""
        match parent := self._flow.parent[node]:
            case ast.Assign(targets=[ast.Name(id=name) as target]) if target in self._flow.uses:
                uses = self._flow.uses[target]
                # A use that is assigned again could come back here.
                is_local = name not in self._flow.shared and all(isinstance(use.ctx, ast.Load) for use in uses)
                return is_local and all(self._is_read_in_any_order(use) for use in uses)
            case ast.BinOp(op=ast.BitAnd() | ast.BitOr() | ast.Sub()):
                return self.hides_its_order(parent)
        return self._is_read_in_any_order(node)

    def _is_read_in_any_order(self, node: ast.expr) -> bool:
        match parent := self._flow.parent[node]:
            case ast.Compare():
                return True
            case ast.Subscript(value=value, ctx=ast.Load()) if value is node:
                return True
            case ast.BinOp(op=ast.BitAnd() | ast.BitOr() | ast.Sub()):
                return self._is_read_in_any_order(parent)
            case ast.Attribute(attr="values" | "keys" | "items"):
                call = self._flow.parent[parent]
                return isinstance(call, ast.Call) and call.func is parent and self.ignores_order(call)
        return self.ignores_order(node)


def way_through_a_loop(loop: ast.For) -> str | None:
    """A loop that `only_adds_up` ADDS, unless it only counts."""
    added = [each.value for each in ast.walk(loop) if isinstance(each, ast.AugAssign)]
    return None if all(map(_only_counts, added)) else ADDS


def _only_counts(added: ast.expr) -> bool:
    """Whether what is added to a total is a yes or no, or the same each time."""
    return isinstance(added, ast.Compare | ast.Constant)


def _has_branches(node: ast.expr) -> bool:
    """Whether part of an expression is skipped for some values, and with it any mistake in that part."""
    return any(isinstance(each, ast.IfExp | ast.BoolOp) for each in ast.walk(node))


def _may_mix_kinds(node: ast.expr) -> bool:
    """Whether items of one kind may give values of two, as `True if die > 3 else die` does."""
    for each in ast.walk(node):
        match each:
            case ast.IfExp(body=ast.Constant(value=one), orelse=ast.Constant(value=other)) if type(one) is type(other):
                pass
            case ast.IfExp():
                return True
    return False


def _gives_equal_items(node: ast.ListComp | ast.GeneratorExp) -> bool:
    """As `die for die in dice if die == face` does."""
    match node.elt, node.generators[0].target, node.generators[0].ifs:
        case ast.Name(id=item), ast.Name(), [ast.Compare(left=ast.Name(id=left), ops=[ast.Eq()], comparators=[face])]:
            return left == item and isinstance(face, ast.Constant | ast.Name) and getattr(face, "id", None) != item
    return False


def _names_assigned(target: ast.expr) -> list[ast.Name]:
    """Those of a loop's target. There are none if it has a part such as `last[0]`, which outlives the loop."""
    parts = list(ast.walk(target))
    is_only_names = not any(isinstance(each, ast.Subscript | ast.Attribute) for each in parts)
    return [each for each in parts if isinstance(each, ast.Name) and is_only_names]


def _set_to_a_whole_number(node: ast.AST) -> list[ast.Name]:
    """`hits` and `misses`, for `hits = misses = 0`."""
    match node:
        case ast.Assign(targets=targets, value=ast.Constant(value=int())):
            return [each for each in targets if isinstance(each, ast.Name)]
    return []
