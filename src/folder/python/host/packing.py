"""Keys for positions that Python cannot hash, such as lists.

A packed position is bytes. Unpacking makes a fresh copy, so the rules may change what they get.
"""

from __future__ import annotations

import io
import itertools
import marshal
import pickle
from collections.abc import Iterable
from typing import Any

# Later versions mark shared objects, which would give equal values different bytes.
MARSHAL_VERSION = 2
PICKLE_MARK = 0x80


def pack_builtin(value: Any) -> bytes:
    """Fast, but for built-in types only."""
    return marshal.dumps(value, MARSHAL_VERSION)


def pack_any(value: Any) -> bytes:
    file = io.BytesIO()
    pickler = pickle.Pickler(file, 2)
    # Without its memo, for the same reason as the version above.
    pickler.fast = True
    pickler.dump(value)
    return file.getvalue()


def pack(value: Any) -> bytes:
    try:
        return pack_builtin(value)
    except ValueError:
        return pack_any(value)


def pack_exactly(value: Any) -> bytes:
    """For a position, which may hold any type."""
    is_plain = type(value) in (int, str) or is_builtin(value)
    return pack_builtin(value) if is_plain else pack_any(value)


def unpack(packed: bytes) -> Any:
    return pickle.loads(packed) if packed[0] == PICKLE_MARK else marshal.loads(packed)


def copy(value: Any) -> Any:
    return value if isinstance(value, (int, str)) else unpack(pack(value))


def take(items: Iterable[Any], most: int) -> list[Any]:
    """Copies of the first items, since a generator may yield one list and then change it."""
    first = itertools.islice(items, most)
    return [
        item if type(item) is int or is_its_own_key(item) else unpack(pack_exactly(item))
        for item in first
    ]


def is_its_own_key(value: Any) -> bool:
    """An object that hashes by its address would never be met again in the memo."""
    if isinstance(value, tuple):
        return all(map(is_its_own_key, value))
    hasher: object = type(value).__hash__
    return value is None or hasher not in (None, object.__hash__)


def is_builtin(value: Any) -> bool:
    """Marshal also takes a bytearray, but gives back bytes."""
    try:
        return repr(unpack(pack_builtin(value))).count("(") == repr(value).count("(")
    except ValueError:
        return False
