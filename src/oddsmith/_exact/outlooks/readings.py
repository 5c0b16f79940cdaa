"""Works out how much of a value the code that comes after can tell.

A reading is a list of looks, such as "each item, but only whether it is 8 or more". The invariant: two values that
give the same answer to every look are alike to all the code that is given them. Each look holds only for the kinds of
value that `keys.py` tries it on, and any other value is read whole.
"""

import ast
import dataclasses
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from operator import eq, methodcaller
from types import FunctionType, MethodType
from typing import Any, Literal, NamedTuple

from oddsmith._exact.outlooks.constants import as_a_test, is_plain, look_up
from oddsmith._exact.outlooks.flow import Comprehension, Flow, Uses
from oddsmith._exact.outlooks.sources import Definition
from oddsmith._values import ATOMS

Kind = Literal["whole", "test", "item", "field", "others", "each", "bag", "sum", "max", "min", "len", "append"]


class Look(NamedTuple):
    """One thing that code takes from a value, and what is `then` read of that.

    A `test` is a function of a plain value. An `item` has its index or slice, a `field` its name, and `others` the
    names of the fields that it leaves out. `each` goes through the items in order, and `bag` in no order. `append`
    takes nothing, but the list may be longer by the time of the other looks. A `bag` says if it ADDS or STOPS.
    """

    kind: Kind
    detail: Any = None
    then: "Reading" = ()


Reading = tuple[Look, ...]
WHOLE: Reading = (Look("whole"),)
IN_ANY_ORDER = frozenset({"bag", "sum", "max", "min", "len", "append"})
ADDS, STOPS = "adds up the items", "may stop before the last item"
"""Then order still shows in a sum of floats, or in whether an item of an odd kind is reached and causes a fault."""
_BAG: Reading = (Look("bag", then=WHOLE),)
_SUMMARIES: tuple[tuple[object, Reading], ...] = (
    *((len, (Look("len"),)), (sum, (Look("sum"),)), (max, (Look("max"),)), (min, (Look("min"),))),
    *((any, _BAG), (all, _BAG)),
)
_CHEAP_SIGNS = ast.Add | ast.Sub | ast.Mod | ast.FloorDiv
_SEARCHES = (ast.In, ast.NotIn)
_MOST_LOOKS = 20


def together(readings: Iterable[Reading]) -> Reading:
    """What several readings tell between them."""
    looks = tuple([look for reading in readings for look in reading])
    kinds = {look.kind for look in looks}
    return WHOLE if "whole" in kinds or {"append", "item"} <= kinds or len(looks) > _MOST_LOOKS else looks


class Reader:
    """The readings in one function. `others` gives the Reader of each function whose code is understood."""

    def __init__(self, definition: Definition, flow: Flow, others: Mapping[FunctionType, "Reader"]) -> None:
        self._definition, self.flow, self.others = definition, flow, others
        self._meaning = flow.source.meaning
        self._known: dict[ast.expr, Reading] = {}

    def of_variable(self, name: str, uses: Uses) -> Reading:
        """What some uses read of a variable."""
        if name in self.flow.shared:
            return WHOLE
        own = sorted((use for use in uses if use.id == name), key=lambda use: (use.lineno, use.col_offset))
        return together(map(self.of, own))

    def of_target(self, target: ast.expr) -> Reading:
        """What is read of a value that is assigned to this."""
        match target:
            case ast.Name(id=name) if target in self.flow.uses:
                return self.of_variable(name, self.flow.uses[target])
            case ast.Tuple(elts=parts) | ast.List(elts=parts) if ast.Starred not in map(type, parts):
                return (Look("len"), *(Look("item", at, self.of_target(part)) for at, part in enumerate(parts)))
        return WHOLE

    def of(self, node: ast.expr) -> Reading:
        """What is read of an expression's value."""
        if node not in self._known:
            self._known[node] = WHOLE  # Which is the answer if the value goes round a loop and comes back here.
            if not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
                self._known[node] = self._by_parent(node, self.flow.parent[node])
        return self._known[node]

    def of_what_fills(self, node: ast.expr) -> Reading:
        """What is read of the items that a set or a Counter is made from."""
        return (Look("bag", then=self._against_a_ticket(node)),) if self._hides_its_order(node) else WHOLE

    def _by_parent(self, node: ast.expr, parent: ast.AST) -> Reading:
        if isinstance(parent, ast.expr) and (found := look_up(parent, self.flow.source)) and found.key is node:
            return (Look("test", found.find, self.of(parent)),)
        match parent:
            case ast.Expr():
                return ()
            case ast.Assign(targets=targets):
                return together(map(self.of_target, targets))
            case ast.AnnAssign(target=target, value=value) if value is node:
                return self.of_target(target)
            case ast.For(target=target) if self._only_adds_up(parent):
                added = [each.value for each in ast.walk(parent) if isinstance(each, ast.AugAssign)]
                return (Look("bag", None if all(map(_only_counts, added)) else ADDS, self.of_target(target)),)
            case ast.comprehension(target=target, iter=items) if items is node:
                is_a_bag = self._is_in_any_order(whole := self.flow.parent[parent])
                return (Look("bag" if is_a_bag else "each", self._way_through(whole), self.of_target(target)),)
            case ast.For(target=target):
                return (Look("each", then=self.of_target(target)),)
            case ast.ListComp() if all(look.kind in ("len", "append") for look in self.of(parent)):
                return ()  # The items are only counted.
            case ast.Attribute(ctx=ast.Load()):
                return self._by_attribute(parent)
            case ast.Subscript(value=value, slice=index, ctx=ast.Load()) if value is node:
                place = self._index(index)
                return WHOLE if place is None else (Look("item", place, self.of(parent)),)
            case ast.Call(args=arguments) if node in arguments:
                return self._by_call(node, parent)
            case ast.Compare() | ast.BinOp():
                return self._by_sign(node, parent)
            case ast.Starred() if isinstance(row := self.flow.parent[parent], ast.Tuple | ast.List):
                return self._as_part_of(row)
        return WHOLE

    def _index(self, node: ast.expr) -> int | slice | None:
        if not isinstance(node, ast.Slice):
            index = self._meaning(node)
            return index if type(index) is int else None
        ends = [each and self._meaning(each) for each in (node.lower, node.upper, node.step)]
        return slice(*ends) if all(each is None or type(each) is int for each in ends) else None

    def _by_attribute(self, attribute: ast.Attribute) -> Reading:
        call = self.flow.parent[attribute]
        if not (isinstance(call, ast.Call) and call.func is attribute):
            may_change = attribute.attr in self.flow.source.hazards.reassigned  # Then it matters whose field it is.
            return WHOLE if may_change else (Look("field", attribute.attr, self.of(attribute)),)
        match attribute.attr, call.args:
            case "append", [_]:
                return (Look("append"),)
            case "count", [item]:
                return self._finding(item)
            case "startswith" | "endswith", [text] if is_plain(self._meaning(text)):
                return (Look("test", methodcaller(attribute.attr, self._meaning(text)), WHOLE),)
            case "_replace", []:
                return _other_fields(call)
        return WHOLE

    def _finding(self, item: ast.expr) -> Reading:
        """What is read of a list by looking for an item in it."""
        wanted = self._meaning(item)
        if type(wanted) in ATOMS:
            return (Look("bag", then=(Look("test", partial(eq, wanted), WHOLE),)),)
        return WHOLE if self.flow.source.hazards.has_unseen_changes else _BAG

    def _by_call(self, node: ast.expr, call: ast.Call) -> Reading:
        function = self._meaning(call.func)
        if isinstance(function, FunctionType | MethodType) and function is not dataclasses.replace:
            return self._by_helper(function, node, call)
        if len(call.args) > 1:
            return WHOLE
        if function is dataclasses.replace:
            return _other_fields(call)
        if any(each.arg != "reverse" for each in call.keywords):
            return WHOLE
        if function is list or function is tuple:
            is_of_items = all(look.kind == "each" or look.kind in IN_ANY_ORDER for look in self.of(call))
            return self.of(call) if is_of_items else WHOLE
        if function is set or function is frozenset or function is Counter:
            return self.of_what_fills(call)
        if function is sorted:
            return (Look("bag", then=self._against_a_ticket(call)),)
        return next((reading for summary, reading in _SUMMARIES if function is summary), WHOLE)

    def _against_a_ticket(self, items: ast.expr) -> Reading:
        """What is read of each of some items. Beside a lottery ticket, all the numbers that are not on it are alike."""
        match self.flow.parent[items]:
            case (
                ast.BinOp(left=left, op=ast.BitAnd(), right=right)
                | ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right])
            ):
                ticket = self._meaning(right if left is items else left)
                if isinstance(ticket, tuple | list | set | frozenset) and is_plain(ticket):
                    return (Look("test", lambda item: (item,) if item in ticket else (), WHOLE),)
        return WHOLE

    def _by_helper(self, function: FunctionType | MethodType, node: ast.expr, call: ast.Call) -> Reading:
        """What one of the game's own functions reads of an argument."""
        is_bound = isinstance(function, MethodType)
        plain = getattr(function, "__func__", function)
        reader = self.others.get(plain) if isinstance(plain, FunctionType) else None
        if reader is None or ast.Starred in map(type, call.args):
            return WHOLE
        if reader.flow.source.game_name and getattr(function, "__self__", None) is not self.flow.source.game:
            return WHOLE  # It has taken its `self` to be the game.
        given = reader._definition.args
        names, at = [each.arg for each in (*given.posonlyargs, *given.args)], call.args.index(node) + is_bound
        return reader.of_variable(names[at], reader.flow.at_first) if at < len(names) else WHOLE

    def _by_sign(self, node: ast.expr, parent: ast.Compare | ast.BinOp) -> Reading:
        match parent:
            case ast.Compare(left=item, ops=[ast.In() | ast.NotIn()], comparators=[items]) if items is node:
                return self._finding(item)
            case ast.BinOp(op=sign) if not isinstance(sign, _CHEAP_SIGNS):
                return WHOLE
        if isinstance(parent, ast.Compare) and (of_each := self._against_a_ticket(node)) is not WHOLE:
            return (Look("each", then=of_each),)
        if test := as_a_test(node, parent, self.flow.source):
            return (Look("test", test, self.of(parent)),)
        return self._as_part_of(parent) if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add) else WHOLE

    # Order. Each of these is true only if nothing that follows can tell in what order some items came.

    def _ignores_order(self, node: ast.expr) -> bool:
        return all(look.kind in IN_ANY_ORDER for look in self.of(node))

    def _as_part_of(self, longer: ast.expr) -> Reading:
        """What is read of a list that is joined to others. They may hold floats, whose sum depends on its order."""
        looks = self.of(longer)
        if not all(look.kind in ("bag", "len") and look.detail != ADDS for look in looks):
            return WHOLE
        return (Look("bag", STOPS, WHOLE),) if any(look.detail == STOPS for look in looks) else _BAG

    def _way_through(self, node: ast.AST) -> str | None:
        """Whether a comprehension, with the code that it is given to, ADDS or STOPS."""
        if not isinstance(node, ast.ListComp | ast.GeneratorExp):
            return None
        if isinstance(node, ast.GeneratorExp) and self.flow.consumer(node) in (any, all):
            return None if all(map(self._suits_any_kind, (node.elt, *node.generators[0].ifs))) else STOPS
        ways = [ADDS if look.kind == "sum" else look.detail for look in self.of(node)]
        is_a_count = _only_counts(node.elt) or _gives_equal_items(node)
        return ADDS if ADDS in ways and not is_a_count else STOPS if STOPS in ways else None

    def _is_in_any_order(self, node: ast.AST) -> bool:
        """Whether a comprehension makes plain items, each from one that it is given, for code that ignores order."""
        assert isinstance(node, Comprehension)
        if isinstance(node, ast.DictComp) or len(node.generators) > 1:
            return False
        (generator,) = node.generators
        own = {name.id for name in _names_assigned(generator.target)}
        if not (own and self._is_plain_item(node.elt, own) and all(map(self._only_looks, generator.ifs))):
            return False
        if isinstance(node, ast.GeneratorExp) and not self.flow.consumer(node):
            return False
        parts = (node.elt, *generator.ifs)
        if self._way_through(node) == STOPS and any(self._may_fail(part) or _has_branches(part) for part in parts):
            return False
        if _may_mix_kinds(node.elt) and not self._hides_ties(node):
            return False
        return self._hides_its_order(node) if isinstance(node, ast.SetComp) else self._ignores_order(node)

    def _hides_ties(self, node: ast.expr) -> bool:
        """Whether 1 and True are alike to the code that is given some items. `max` gives whichever came first."""
        if isinstance(node, ast.GeneratorExp) and self.flow.consumer(node) in (any, all):
            return True
        return not isinstance(node, ast.SetComp) and all(look.kind in ("sum", "len") for look in self.of(node))

    def _may_fail(self, node: ast.AST) -> bool:
        """Whether an expression may fail for one value, and not for another of the same kind."""
        match node:
            case ast.BinOp(op=ast.Div() | ast.FloorDiv() | ast.Mod(), right=right) if not is_plain(
                self._meaning(right)
            ):
                return True
            case ast.Subscript(slice=index) if self._index(index) is None:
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

    def _only_adds_up(self, loop: ast.For) -> bool:
        """Whether a loop only adds plain items to totals that begin as whole numbers, and does nothing else."""
        targets, flow = _names_assigned(loop.target), self.flow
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

    def _only_adds(self, step: ast.stmt, own: set[str]) -> bool:
        match step:
            case ast.If(test=test, body=body, orelse=otherwise):
                return self._only_looks(test) and all(self._only_adds(each, own) for each in (*body, *otherwise))
            case ast.AugAssign(target=ast.Name(), op=ast.Add() | ast.Sub(), value=value):
                return self._is_plain_item(value, own)
        return isinstance(step, ast.Pass | ast.Continue)

    def _only_looks(self, node: ast.expr) -> bool:
        """Whether working out an expression changes nothing."""
        if self.flow.source.hazards.has_unseen_changes:
            return False
        is_touchy = self.flow.source.hazards.has_touchy_values
        for each in ast.walk(node):
            match each:
                case ast.Call() | ast.Subscript() if look_up(each, self.flow.source):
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
                case ast.Subscript(slice=index) if is_touchy and self._index(index) is None:
                    return False
        return True

    def _is_plain_item(self, node: ast.expr, own: set[str]) -> bool:
        """Whether an expression is a part of a comprehension's item, a yes or no, or made of those in whole numbers."""
        if found := look_up(node, self.flow.source):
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
                return self._is_plain_item(value, own) and self._index(index) is not None
            case ast.BinOp(left=left, op=sign, right=right) if isinstance(sign, _CHEAP_SIGNS | ast.Mult):
                return self._is_plain_item(left, own) and self._is_plain_item(right, own)
            case ast.IfExp(test=test, body=one, orelse=other):
                return self._only_looks(test) and self._is_plain_item(one, own) and self._is_plain_item(other, own)
        return False

    def _hides_its_order(self, node: ast.expr) -> bool:
        """For a set or a Counter, which can show the order in which it was filled."""
        match parent := self.flow.parent[node]:
            case ast.Assign(targets=[ast.Name(id=name) as target]) if target in self.flow.uses:
                uses = self.flow.uses[target]
                # A use that is assigned again could come back here.
                is_local = name not in self.flow.shared and all(isinstance(use.ctx, ast.Load) for use in uses)
                return is_local and all(self._is_read_in_any_order(use) for use in uses)
            case ast.BinOp(op=ast.BitAnd() | ast.BitOr() | ast.Sub()):
                return self._hides_its_order(parent)
        return self._is_read_in_any_order(node)

    def _is_read_in_any_order(self, node: ast.expr) -> bool:
        match parent := self.flow.parent[node]:
            case ast.Compare():
                return True
            case ast.Subscript(value=value, ctx=ast.Load()) if value is node:
                return True
            case ast.BinOp(op=ast.BitAnd() | ast.BitOr() | ast.Sub()):
                return self._is_read_in_any_order(parent)
            case ast.Attribute(attr="values" | "keys" | "items"):
                call = self.flow.parent[parent]
                return isinstance(call, ast.Call) and call.func is parent and self._ignores_order(call)
        return self._ignores_order(node)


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


def _other_fields(call: ast.Call) -> Reading:
    """What is read of a state by making a copy with some fields replaced."""
    names = [each.arg for each in call.keywords]
    return WHOLE if None in names else (Look("others", frozenset(names)),)
