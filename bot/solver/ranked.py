"""A long ranked result whose items are built only when somebody looks at them.

A search can find 100,000 moves, of which its caller shows ten. So a search sorts plain integers,
and leaves the making of Python objects until they are asked for. It may even find only the first
few, and leave the search for the rest until one of them is read or they are counted.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, Self, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

_BATCH = 32


class Ranked(Sequence[T], Generic[T]):
    """A read-only sequence with one item for each of `keys`, in their order.

    `build` turns an array of keys into a list of their items. It is called on each access. With
    `find_whole`, the keys are only those of the first items, and it returns the whole sequence.
    """

    def __init__(
        self,
        keys: NDArray[np.intp],
        build: Callable[[NDArray[np.intp]], list[T]],
        find_whole: Callable[[], Self] | None = None,
    ) -> None:
        self._keys = keys
        self._build = build
        self._find_whole = find_whole
        self._found_whole: Self | None = None

    @property
    def _whole(self) -> Self:
        """The complete sequence, if this one has only its first items. It is searched for once."""
        if self._find_whole is None:
            return self
        if self._found_whole is None:
            self._found_whole = self._find_whole()
        return self._found_whole

    def __len__(self) -> int:
        return len(self._whole._keys)

    def __bool__(self) -> bool:
        """Return whether there is any item, without searching for all of them if one is known."""
        return len(self._keys) > 0 or len(self) > 0

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        """Build and return the item at an index, or a list of the items in a slice."""
        source = self if _lies_within(index, len(self._keys)) else self._whole
        if isinstance(index, slice):
            return source._build(source._keys[index])
        return source._build(source._keys[index, np.newaxis])[0]

    def __iter__(self) -> Iterator[T]:
        """Yield the items in order, building a small batch at a time."""
        known = len(self._keys)
        for start in range(0, known, _BATCH):
            yield from self._build(self._keys[start : start + _BATCH])
        for start in range(known, len(self), _BATCH):
            yield from self[start : start + _BATCH]

    def __eq__(self, other: object) -> bool:
        """Return whether another sequence has equal items in the same order."""
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Ranked({len(self)} items, starting {self[:3]})"


def _lies_within(index: int | slice, count: int) -> bool:
    """Return whether an index or a slice surely means only some of the first `count` items."""
    if not isinstance(index, slice):
        return 0 <= index < count
    is_from_front = index.step is None and (index.start or 0) >= 0 and index.stop is not None
    return is_from_front and 0 <= index.stop <= count
