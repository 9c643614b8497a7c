"""A game as the search sees it: keys for positions, their moves, their movers and final values.

One `Game` stands for one set of values of the parameters that never change, and holds their memo.
"""

from __future__ import annotations

import itertools
import numbers
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from . import packing
from .errors import Restart, brief, fail
from .hooks import Hook, Values

if TYPE_CHECKING:
    from .rules import Rules

# A heap's moves are kept if they are no more than this, and otherwise made again as needed.
KEPT_HEAP_MOVES = 2000

# Takes some of the moves, or of the heaps to move in, before any more work is spent on them.
Pick = Callable[[Iterable[Any]], list[Any]]


class Game:
    """Positions are whatever `moves` takes and gives."""

    def __init__(self, rules: Rules, fixed: Values) -> None:
        self.rules = rules
        self.fixed = fixed
        self.packed_fixed = packing.pack(fixed)
        # For each turn, the first player's value of each key.
        first: dict[Any, Any] = {}
        self.memos = (first, first if rules.ignores_turn else {})
        # For a sum, the tables of `grundy`.
        self.tables: dict[Any, Any] = {}
        self.move_makers = [self.move_maker(me) for me in (0, 1)]
        self.mover_hook = self.bind(rules.hooks.get("whose_turn"))
        self.final_hook = self.bind(rules.hooks.get("final_value"))

    def given_to_moves(self, me: int) -> Values:
        rules = self.rules
        given = {name: self.fixed[name] for name in rules.fixed_names if name in self.fixed}
        return {**given, "me": me} if rules.moves_take_me else given

    def move_maker(self, me: int) -> Callable[..., Any]:
        rules = self.rules
        given = self.given_to_moves(me)
        function = rules.moves.function
        if rules.copies_fixed:
            return lambda *position, **own: function(*position, **packing.copy(given), **own)
        return partial(function, **given) if given else function

    def bind(self, hook: Hook | None) -> Callable[[Any, int], Any] | None:
        """A hook as a function of a key and the mover."""
        if hook is None:
            return None
        rules = self.rules
        moving = [(name, i) for i, name in enumerate(rules.changing) if name in hook.names]
        takes_me = rules.takes_me(hook)
        others = [n for n in hook.names if n not in rules.changing and not (n == "me" and takes_me)]
        constant = hook.pick(others, {**rules.moves.defaults, **self.fixed})

        def call(key: Any, me: int) -> Any:
            given = packing.copy(constant) if rules.copies_fixed else constant.copy()
            if moving:
                position = self.position(key)
                for name, index in moving:
                    given[name] = position[index] if rules.has_many else position
            if takes_me:
                given["me"] = me
            return hook.function(**given)

        return call

    def key(self, position: Any) -> Any:
        rules = self.rules
        if rules.pack is None and not packing.is_its_own_key(position):
            rules.pack_positions(position)
        try:
            return rules.pack(position) if rules.pack else position
        except ValueError:
            rules.pack_positions(position)

    def position(self, key: Any) -> Any:
        return packing.unpack(key) if self.rules.pack else key

    def mover(self, key: Any, turn: int) -> int:
        """`turn` is who would move if the players took turns."""
        if self.mover_hook is None:
            return turn
        me = self.mover_hook(key, turn)
        if me not in (0, 1):
            fail(self.rules.hooks["whose_turn"].function, f"gave {brief(me)} instead of 0 or 1")
        return int(me)

    def final_value(self, key: Any, me: int) -> Any:
        if self.final_hook is None:
            return self.rules.stuck[me]
        return self.rules.checked_final(self.final_hook(key, me))

    def moves(self, key: Any, me: int, pick: Pick | None = None) -> Iterable[Any]:
        """Keys, or in scoring play (points, key). The search checks them as it takes them."""
        rules = self.rules
        position = packing.unpack(key) if rules.pack else key
        if not rules.has_many:
            if position is None:
                fail(rules.moves.function, "gave None for a position")
            moves = self.move_makers[me](position)
        elif isinstance(position, (tuple, list)) and len(position) == len(rules.changing):
            moves = self.move_makers[me](*position)
        else:
            fail(
                rules.moves.function,
                f"gave {brief(position)}, but a position is ({', '.join(rules.changing)}); "
                "put parameters that never change after a *",
            )
        if type(moves) is not list:
            self.ensure_iterable(moves)
        if pick is not None:
            moves = pick(moves)
        return self.packed(moves) if rules.pack else moves

    def ensure_iterable(self, moves: Any) -> None:
        if not hasattr(moves, "__iter__"):
            fail(self.rules.moves.function, f"returned {brief(moves)} instead of a list of moves")

    def packed(self, moves: Iterable[Any]) -> Iterator[Any]:
        rules = self.rules
        pack: Any = rules.pack
        if type(moves) is list:
            # They have all been made, whether or not the search looks at them.
            rules.meter.moves -= len(moves)
        for move in moves:
            try:
                if rules.is_scoring:
                    points, position = move
                    key = points, pack(position)
                else:
                    key = pack(move)
            except (TypeError, ValueError):
                self.reject(move)
            yield key

    def reject(self, move: Any) -> NoReturn:
        """For a move that could not be used as it is: it is malformed, or needs packing."""
        if self.rules.is_scoring:
            move = self.split(move)[1]
        self.rules.pack_positions(move)

    def split(self, move: Any) -> tuple[Any, Any]:
        is_pair = isinstance(move, (tuple, list)) and len(move) == 2
        if not is_pair or not isinstance(move[0], numbers.Real):
            message = f"gave {brief(move)}, but in scoring play a move is (points, position)"
            fail(self.rules.moves.function, message)
        return move[0], move[1]

    def listed_moves(
        self, key: Any, me: int, pick: Pick | None = None
    ) -> Iterator[tuple[Any, Any]]:
        """Each move as (points, key), checked."""
        for move in self.moves(key, me, pick):
            self.rules.meter.spend(1)
            points, child = self.split(move) if self.rules.is_scoring else (0, move)
            try:
                hash(child)
            except TypeError:
                self.reject(move)
            yield points, child

    def named(self, key: Any) -> Values:
        """The position as the parameters of `moves`."""
        position = self.position(key)
        is_whole = isinstance(position, (tuple, list)) and len(position) == len(self.rules.changing)
        if self.rules.has_many and is_whole:
            return dict(zip(self.rules.changing, position))
        return {self.rules.changing[0]: position}

    def show(self, key: Any) -> str:
        named = self.named(key)
        is_number = isinstance(self.position(key), int)
        if len(named) == 1 and (is_number or not self.rules.by_name):
            return show_value(*named.values())
        return ", ".join(f"{name} = {show_value(value)}" for name, value in named.items())

    def label(self, key: Any, child: Any) -> str | None:
        before = self.named(key)
        changed = [name for name, value in self.named(child).items() if before.get(name) != value]
        return "changes " + ", ".join(changed) if 0 < len(changed) < len(before) else None


class HeapSum(Game):
    """A position is a list of heaps, and its key is their numbers in order.

    A heap is a pair: what `heap_moves` takes first, and its own values of the other columns.
    """

    def __init__(self, rules: Rules, fixed: Values) -> None:
        super().__init__(rules, fixed)
        self.numbers: dict[Any, int] = {}
        self.heaps: list[bytes] = []
        # For each mover, what each heap can become, as (points, numbers of heaps).
        first: dict[int, list[tuple[Any, list[int]]]] = {}
        self.options = (first, {} if rules.moves_take_me else first)
        self.spent: set[int] = set()

    def number(self, heap: Any, own: tuple[Any, ...]) -> int:
        if heap is None:
            fail(self.rules.moves.function, "gave None for a position")
        name = (heap, own) if type(heap) is int and not own else packing.pack((heap, own))
        number = self.numbers.get(name)
        if number is None:
            number = self.numbers[name] = len(self.heaps)
            self.heaps.append(packing.pack((heap, own)))
        return number

    def key(self, position: Any) -> Any:
        return tuple(sorted(self.number(heap, own) for heap, own in position))

    def position(self, key: Any) -> Any:
        return [packing.unpack(self.heaps[number]) for number in key]

    def make_options(
        self, number: int, me: int, pick: Pick | None = None
    ) -> Iterator[tuple[Any, list[int]]]:
        heap, own = packing.unpack(self.heaps[number])
        own_values = dict(zip(self.rules.own_names, own))
        moves = self.move_makers[me](heap, **own_values)
        self.ensure_iterable(moves)
        if pick is not None:
            moves = pick(moves)
        if type(moves) is list:
            self.rules.meter.moves -= len(moves)
        for move in moves:
            points, left = self.split(move) if self.rules.is_scoring else (0, move)
            parts = left if isinstance(left, (tuple, list)) else [left]
            yield points, [self.number(part, own) for part in parts]

    def heap_options(self, number: int, me: int) -> Iterable[tuple[Any, list[int]]]:
        kept = self.options[me].get(number)
        if kept is not None:
            return kept
        options = self.make_options(number, me)
        first = list(itertools.islice(options, KEPT_HEAP_MOVES + 1))
        self.rules.meter.spend(1 + len(first))
        if len(first) > KEPT_HEAP_MOVES:
            return itertools.chain(first, options)
        # A heap with no move can never matter again, so a sum forgets it.
        kept = [(points, [n for n in parts if n not in self.spent]) for points, parts in first]
        self.options[me][number] = kept
        if not kept and not self.heap_options(number, 1 - me):
            self.spent.add(number)
        return kept

    def can_move_in(self, heap: Any, own: tuple[Any, ...]) -> bool:
        return any(self.heap_options(self.number(heap, own), me) for me in (0, 1))

    def moves(self, key: Any, me: int, pick: Pick | None = None) -> Iterable[Any]:
        is_scoring = self.rules.is_scoring
        # Equal heaps have the same moves.
        numbers = dict.fromkeys(key[::-1])
        if pick is None:
            options = {number: self.heap_options(number, me) for number in numbers}
        else:
            options = {number: self.make_options(number, me, pick) for number in pick(numbers)}
        live = [number for number in key if number not in self.spent]
        for number, heap_options in options.items():
            if number in self.spent:
                continue
            others = live.copy()
            others.remove(number)
            for points, parts in heap_options:
                child = tuple(sorted(others + parts))
                yield (points, child) if is_scoring else child

    def reject(self, move: Any) -> NoReturn:
        raise Restart

    def show_heaps(self, key: Any) -> list[str]:
        shown = []
        for heap, own in self.position(key):
            values = ", ".join(f"{n} = {show_value(v)}" for n, v in zip(self.rules.own_names, own))
            shown.append(f"{show_value(heap)} ({values})" if own else show_value(heap))
        return sorted(shown, key=lambda text: (len(text), text))

    def show(self, key: Any) -> str:
        return " ".join(self.show_heaps(key)) or "(no move left)"

    def label(self, key: Any, child: Any) -> str | None:
        moved = [n for n in set(key) - self.spent if key.count(n) > child.count(n)]
        return "in " + self.show(moved) if moved and len(key) > 1 else None


def show_value(value: Any) -> str:
    """Lists as a contest would print them, without commas and quotes."""
    if isinstance(value, str):
        return value or '""'
    if isinstance(value, (set, frozenset)):
        shown = sorted(map(show_value, value), key=lambda text: (len(text), text))
        return "{" + " ".join(shown) + "}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{show_value(k)}: {show_value(v)}" for k, v in value.items()) + "}"
    if type(value) in (list, tuple):
        return "[" + " ".join(map(show_value, value)) + "]"
    if isinstance(value, Fraction):
        decimal = Decimal(value.numerator) / value.denominator
        return f"{decimal:f}" if Fraction(decimal) == value else str(value)
    return repr(value)
