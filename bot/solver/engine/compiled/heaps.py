"""A binary max-heap in an array, which hands out a list's best few items without sorting them all.

An item is one integer: its priority, above the place in the list of the thing that it stands for.
"""

from bot.solver.engine.compiled.jit import inner
from bot.solver.engine.compiled.structs import Array

_PLACE_BITS = 24


@inner
def heap_item(priority: int, place: int) -> int:
    """Pack a priority and a list index into one integer, which sorts by the priority."""
    return priority << _PLACE_BITS | place


@inner
def heapify(heap: Array, size: int) -> None:
    """Put the first `size` items of an array in the order of a heap."""
    for parent in range(size // 2 - 1, -1, -1):
        _sift_down(heap, size, parent)


@inner
def pop_place(heap: Array, size: int) -> int:
    """Remove the top item of a max-heap of `size` items, and return the list index in it."""
    place: int = heap[0] & (1 << _PLACE_BITS) - 1
    heap[0] = heap[size - 1]
    _sift_down(heap, size - 1, 0)
    return place


@inner
def _sift_down(heap: Array, size: int, parent: int) -> None:
    """Move `heap[parent]` down a heap of `size` items until the heap is in order."""
    while 2 * parent + 1 < size:
        child = 2 * parent + 1
        child += child + 1 < size and heap[child + 1] > heap[child]
        if heap[parent] > heap[child]:
            return
        heap[parent], heap[child] = heap[child], heap[parent]
        parent = child
