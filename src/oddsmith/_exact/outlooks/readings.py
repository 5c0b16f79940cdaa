"""Works out how much of a value the code that comes after can tell."""

import ast
import dataclasses
from collections import Counter
from collections.abc import Mapping
from functools import partial
from operator import eq, methodcaller
from types import FunctionType, MethodType

from oddsmith._exact.outlooks.constants import CHEAP_SIGNS, as_a_test, index_of, is_plain, look_up
from oddsmith._exact.outlooks.flow import Flow, Uses
from oddsmith._exact.outlooks.looks import ADDS, BAG, IN_ANY_ORDER, STOPS, WHOLE, Look, Reading, in_order, together
from oddsmith._exact.outlooks.order import Order, way_through_a_loop
from oddsmith._exact.outlooks.sources import Definition
from oddsmith._values import ATOMS

_SUMMARIES: tuple[tuple[object, Reading], ...] = (
    *((len, (Look("len"),)), (sum, (Look("sum"),)), (max, (Look("max"),)), (min, (Look("min"),))),
    *((any, BAG), (all, BAG)),
)


class Reader:
    """The readings in one function. `others` gives the Reader of each function whose code is understood."""

    def __init__(self, definition: Definition, flow: Flow, others: Mapping[FunctionType, "Reader"]) -> None:
        self._definition, self.flow, self.others = definition, flow, others
        self._meaning = flow.source.meaning
        self.order = Order(flow, self.of)
        self._known: dict[ast.expr, Reading] = {}

    def of_variable(self, name: str, uses: Uses) -> Reading:
        """What some uses read of a variable."""
        if name in self.flow.shared:
            return WHOLE
        own = sorted((use for use in uses if use.id == name), key=lambda use: (use.lineno, use.col_offset))
        reading = together(map(self.of, own))
        return in_order(reading) if any(map(self.order.may_be_added_in_a_later_round, own)) else reading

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
        return (Look("bag", then=self._against_a_ticket(node)),) if self.order.hides_its_order(node) else WHOLE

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
            case ast.For(target=target) if self.order.only_adds_up(parent):
                return (Look("bag", way_through_a_loop(parent), self.of_target(target)),)
            case ast.comprehension(target=target, iter=items) if items is node:
                is_a_bag = self.order.is_in_any_order(whole := self.flow.parent[parent])
                return (Look("bag" if is_a_bag else "each", self.order.way_through(whole), self.of_target(target)),)
            case ast.For(target=target):
                return (Look("each", then=self.of_target(target)),)
            case ast.ListComp() if all(look.kind in ("len", "append") for look in self.of(parent)):
                return ()  # The items are only counted.
            case ast.Attribute(ctx=ast.Load()):
                return self._by_attribute(parent)
            case ast.Subscript(value=value, slice=index, ctx=ast.Load()) if value is node:
                place = index_of(index, self.flow.source)
                return WHOLE if place is None else (Look("item", place, self.of(parent)),)
            case ast.Call(args=arguments) if node in arguments:
                return self._by_call(node, parent)
            case ast.Compare() | ast.BinOp():
                return self._by_sign(node, parent)
            case ast.Starred() if isinstance(row := self.flow.parent[parent], ast.Tuple | ast.List):
                return self._as_part_of(row)
        return WHOLE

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
        return WHOLE if self.flow.source.hazards.has_unseen_changes else BAG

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
            case ast.BinOp(op=sign) if not isinstance(sign, CHEAP_SIGNS):
                return WHOLE
        if isinstance(parent, ast.Compare) and (of_each := self._against_a_ticket(node)) is not WHOLE:
            return (Look("each", then=of_each),)
        if test := as_a_test(node, parent, self.flow.source):
            return (Look("test", test, self.of(parent)),)
        return self._as_part_of(parent) if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add) else WHOLE

    def _as_part_of(self, longer: ast.expr) -> Reading:
        """What is read of a list that is joined to others. They may hold floats, whose sum depends on its order."""
        looks = self.of(longer)
        if not all(look.kind in ("bag", "len") and look.detail != ADDS for look in looks):
            return WHOLE
        return (Look("bag", STOPS, WHOLE),) if any(look.detail == STOPS for look in looks) else BAG


def _other_fields(call: ast.Call) -> Reading:
    """What is read of a state by making a copy with some fields replaced."""
    names = [each.arg for each in call.keywords]
    return WHOLE if None in names else (Look("others", frozenset(names)),)
