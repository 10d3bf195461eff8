"""The part of the engine that numba compiles to machine code. docs/engine.md walks through it.

This code allocates nothing, never recurses, and reads no clock. Its callers pass in all of its
memory, as structs and arrays, and so its functions take many arguments.

Three idioms recur, all for speed:

- A set of letters, cells or tiles is a mask, with one bit for each. `lowest_bit(mask)` is its first
  member, and `mask &= mask - 1` removes that member.
- Nothing checks an index. Where one is masked, as in `cell & CELLS - 1`, that tells the compiler
  that it is not negative, which saves a test in a hot loop.
- A hot loop may use a condition as the number 0 or 1, where an `if` would often be mispredicted.
"""
