"""Structs for compiled code, which are declared as classes and made as numpy records.

A struct is passed as one pointer and copied as one block, however many arrays it holds. Its
integers are signed, because numba makes a float when it combines a signed and an unsigned one.
"""

from typing import Any, ClassVar, NamedTuple, Self, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]


class _Field(NamedTuple):
    kind: DTypeLike
    shape: tuple[int, ...]


def field(kind: DTypeLike = np.int64, *shape: int) -> Any:
    """Declare a field of a Struct: one value of a numpy type or, with a shape, an array of them."""
    return _Field(kind, shape)


class Struct:
    """The base class of a struct. Each attribute that is declared with `field` is one field."""

    dtype: ClassVar[np.dtype[Any]]
    _with_attributes: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        """Build the subclass's numpy dtype from the fields that it declares."""
        fields = [(name, *kind) for name, kind in vars(cls).items() if isinstance(kind, _Field)]
        cls.dtype = np.dtype(fields, align=True)
        cls._with_attributes = np.dtype((np.record, cls.dtype))

    @classmethod
    def new(cls) -> Self:
        """Make one numpy record of this struct, with every field set to zero."""
        return cast("Self", np.zeros(1, cls._with_attributes)[0])
