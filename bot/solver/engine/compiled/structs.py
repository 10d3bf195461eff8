"""Structs for compiled code, which are declared as classes and made as numpy records.

A struct is passed as one pointer and copied as one block, however many arrays it holds. Its
integers are signed, because numba makes a float when it combines a signed and an unsigned one.
"""

from operator import itemgetter, setitem
from typing import Any, ClassVar, NamedTuple, Self, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]


class _Field(NamedTuple):
    """A declared field: its numpy type, and its shape, which is empty for a single value."""

    kind: DTypeLike
    shape: tuple[int, ...]


def field(kind: DTypeLike = np.int64, *shape: int) -> Any:
    """Declare a field of a Struct: one value of a numpy type or, with a shape, an array of them."""
    return _Field(kind, shape)


class _Record(np.void):  # type: ignore[misc]  # numpy's own `record` does the same
    """The base of each struct's records. numpy's own `record` is many times slower to use."""

    @property
    def data(self) -> Any:
        """The record's bytes, which numba asks for whenever it is passed to compiled code.

        numpy's own would first spell out every field's type, which can take longer than the call.
        """
        return np.frombuffer(self, np.uint8)


def _attribute(name: str) -> property:
    """Return a property that reads and writes one field of a numpy record."""
    return property(itemgetter(name), lambda record, value: setitem(record, name, value))


class Struct:
    """The base class of a struct. Each attribute that is declared with `field` is one field."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        """Build the subclass's numpy dtype, whose records have its fields as attributes."""
        fields = [(name, *kind) for name, kind in vars(cls).items() if isinstance(kind, _Field)]
        record = type(cls.__name__, (_Record,), {name: _attribute(name) for name, *_ in fields})
        cls.dtype = np.dtype((record, np.dtype(fields, align=True)))

    @classmethod
    def new(cls) -> Self:
        """Make one numpy record of this struct, with every field set to zero."""
        return cast("Self", np.zeros(1, cls.dtype)[0])
