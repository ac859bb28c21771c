"""C-like structs for compiled code, declared as annotated classes.

A kernel reaches every field of a record through one pointer, and reads `square.tile` where flat
arrays would need `tiles[square]` and one more argument each.
"""

from functools import cache
from operator import itemgetter
from typing import Annotated, Any, Protocol, Self, TypeVar, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")

Flag = Annotated[bool, np.bool_]
Int = Annotated[int, np.int64]
Real = Annotated[float, np.float64]
UInt8 = Annotated[int, np.uint8]
UInt16 = Annotated[int, np.uint16]
UInt32 = Annotated[int, np.uint32]

Array = NDArray[Any]


class Records(Protocol[Item]):
    """A numpy array of records, as compiled code sees it."""

    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, item: Item) -> None: ...
    def __len__(self) -> int: ...


class Record:
    """Each annotation is a field: `Int`, or `Annotated[Array, dtype, shape]` for an array."""

    @classmethod
    def zeros(cls, length: int) -> Records[Self]:
        return cast(Records[Self], np.zeros(length, _dtype(cast(Any, cls))).view(np.recarray))

    @classmethod
    def new(cls, **fields: object) -> Self:
        """One record, zero but for the given fields."""
        record = np.zeros(1, _single_dtype(cast(Any, cls)))[0]
        for name, value in fields.items():
            column(record, name)[0] = value
        return cast(Self, record)


def column(records: object, field: str) -> Array:
    """One field of every record, as a plain array that shares their memory."""
    return _as_array(records)[field]


def raw_bytes(records: object) -> NDArray[np.uint8]:
    """The memory of a record or an array, for copying it or taking its address."""
    return _as_array(records).reshape(-1).view(np.uint8)


def copy_of(record: Item) -> Item:
    return cast(Item, _as_array(record).copy()[0])


def _as_array(records: Any) -> Array:
    return np.asarray(records.base if isinstance(records, np.void) else records)


@cache
def _dtype(layout: type) -> np.dtype[np.void]:
    hints = get_type_hints(layout, include_extras=True)
    return np.dtype([(name, *hint.__metadata__) for name, hint in hints.items()], align=True)


@cache
def _single_dtype(layout: type) -> np.dtype[np.void]:
    """`np.record` would do, but it runs Python code while numba unboxes it, and a Ctrl-C that
    lands there turns into an AttributeError."""

    def field(name: str) -> property:
        return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))

    fields = {
        name: field(name) for name in _dtype(layout).names or () if not hasattr(np.void, name)
    }
    return np.dtype((type(layout.__name__, (np.void,), fields), _dtype(layout)))
