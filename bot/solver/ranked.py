"""A long ranked result whose items are built only when somebody looks at them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


class Ranked(Sequence[T], Generic[T]):
    """The sequence `build(key) for key in keys`."""

    def __init__(self, keys: NDArray[np.intp], build: Callable[[int], T]) -> None:
        self._keys = keys
        self._build = build

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._build(key) for key in self._keys[index].tolist()]
        return self._build(int(self._keys[index]))

    def __iter__(self) -> Iterator[T]:
        return map(self._build, self._keys.tolist())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Ranked({len(self)} items, starting {self[:3]})"
