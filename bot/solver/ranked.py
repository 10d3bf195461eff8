"""A long ranked result whose items are built only when somebody looks at them.

A search can find 100,000 moves, of which its caller shows ten. So a search sorts plain integers,
and leaves the making of Python objects until they are asked for.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

_BATCH = 32


class Ranked(Sequence[T], Generic[T]):
    """A read-only sequence with one item for each of `keys`, in their order.

    `build` turns an array of keys into a list of their items. It is called on each access.
    """

    def __init__(
        self, keys: NDArray[np.intp], build: Callable[[NDArray[np.intp]], list[T]]
    ) -> None:
        self._keys = keys
        self._build = build

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        """Build and return the item at an index, or a list of the items in a slice."""
        if isinstance(index, slice):
            return self._build(self._keys[index])
        return self._build(self._keys[[index]])[0]

    def __iter__(self) -> Iterator[T]:
        """Yield the items in order, building a small batch at a time."""
        for start in range(0, len(self), _BATCH):
            yield from self[start : start + _BATCH]

    def __eq__(self, other: object) -> bool:
        """Return whether another sequence has equal items in the same order."""
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Ranked({len(self)} items, starting {self[:3]})"
