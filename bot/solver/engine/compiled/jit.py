"""All that the engine knows of numba: two decorators and four machine operations.

This module uses private parts of numba, which is why pyproject.toml bounds numba's version.
"""

import hashlib
import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, cgutils, compiler, serialize
from numba.extending import intrinsic

from bot.solver.engine.cache import EngineCache, engine_cache

F = TypeVar("F", bound=Callable[..., Any])

_numba: Any = numba
_cgutils: Any = cgutils
_intrinsic: Any = intrinsic
_serialize: Any = serialize
_CompileResult: Any = compiler.CompileResult
# Without its runtime numba can't allocate, and so counts no references to arrays.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _SavedCode(caching.NullCache):
    """Stands in for numba's cache of one function, and keeps its machine code in an EngineCache."""

    def __init__(self, function: Callable[..., Any], cache: EngineCache) -> None:
        self._function, self._cache = function, cache
        # The scripts in `data` compile functions too, and the folder is not named for their code.
        self._source = _digest(Path(inspect.getfile(function)).read_bytes())

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Load a function's saved machine code for these argument types, as numba's compile result.

        Return None if none is saved, and numba then compiles it.
        """
        context.refresh()
        data = self._cache.load(self._file_name(signature), self._made_for(context))
        return None if data is None else _CompileResult._rebuild(context, *pickle.loads(data))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Save the function as it was compiled for these types."""
        if not compiled.library.has_dynamic_globals:  # addresses that only this process has
            data = _serialize.dumps(compiled._reduce())
            made_for = self._made_for(compiled.target_context)
            self._cache.save(self._file_name(signature), made_for, data)

    def _file_name(self, signature: Any) -> str:
        """Return the name of the cache file for this function's code with these argument types."""
        types = _digest(" ".join(map(str, signature)).encode())
        return f"{self._function.__module__}.{self._function.__name__}-{types}.nbc"

    def _made_for(self, context: Any) -> str:
        """Describe the source and the processor that saved code must match."""
        return f"{self._source} {context.codegen().magic_tuple()}"


def _digest(data: bytes) -> str:
    """Return the first 16 hex digits of the SHA-256 of some bytes."""
    return hashlib.sha256(data).hexdigest()[:16]


def _dispatcher(function: Callable[..., Any], **options: bool) -> Any:
    """Wrap a function for numba to compile at its first call, with integer arguments as int64.

    Otherwise numba would compile it again for each constant and each width of integer.
    """
    dispatcher = _numba.njit(function, **_OPTIONS, **options)
    resolve = dispatcher.get_call_template

    def widened(kind: Any) -> Any:
        return numba.int64 if isinstance(kind, numba.types.Integer) else kind

    dispatcher.get_call_template = lambda kinds, named: resolve(tuple(map(widened, kinds)), named)
    return dispatcher


def inner(function: F) -> F:
    """Compile a function that only compiled code calls. Calling it from Python would crash."""
    return cast("F", _dispatcher(function, no_cpython_wrapper=True, forceinline=True))


def entry(function: F) -> F:
    """Compile a function that Python calls, and keep the result for the next process."""
    dispatcher = _dispatcher(function, nogil=True)
    if cache := engine_cache():
        dispatcher._cache = _SavedCode(function, cache)
    return cast("F", dispatcher)


def _lowest_bit(typing: Any, mask: Any) -> Any:
    """Give numba the signature of `lowest_bit`, and a function that emits its machine code.

    The code returns the index of a mask's lowest set bit.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], _cgutils.false_bit)

    return numba.int64(numba.int64), emit


def _count_bits(typing: Any, mask: Any) -> Any:
    """Give numba the signature of `count_bits`, and a function that emits its machine code.

    The code counts the set bits of a mask.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), emit


def _prefetch(typing: Any, array: Any, row: Any) -> Any:
    """Give numba the signature of `prefetch`, and a function that emits its machine code.

    The code asks the processor to start loading a row of an array into its cache.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        fields = context.make_array(array)(context, builder, arguments[0])
        offset = builder.mul(arguments[1], builder.extract_value(fields.strides, 0))
        address = _cgutils.pointer_add(builder, fields.data, offset, _cgutils.voidptr_t)
        operands = [address, *map(_cgutils.int32_t, (0, 3, 1))]  # to read, keep near, as data
        kind = _cgutils.ir.FunctionType(_cgutils.ir.VoidType(), [each.type for each in operands])
        fetch = _cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(fetch, operands)
        return context.get_dummy_value()

    return numba.void(array, numba.int64), emit


def _copy_record(typing: Any, target: Any, source: Any) -> Any:
    """Give numba the signature of `copy_record`, and a function that emits its machine code.

    The code copies one struct over another. For structs of different types, None is returned.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _cgutils.raw_memcpy(builder, *arguments, _cgutils.intp_t(target.size), 1)
        return context.get_dummy_value()

    return (numba.void(target, source), emit) if target == source else None


#: The place of a mask's lowest set bit, or 64 if it has none.
lowest_bit: Callable[[int], int] = _intrinsic(_lowest_bit)
#: The number of set bits in a mask.
count_bits: Callable[[int], int] = _intrinsic(_count_bits)
#: Start to bring a row of an array into the processor's cache. The row need not exist.
prefetch: Callable[[Any, int], None] = _intrinsic(_prefetch)
#: Overwrite the first record with the second.
copy_record: Callable[[Any, Any], None] = _intrinsic(_copy_record)
