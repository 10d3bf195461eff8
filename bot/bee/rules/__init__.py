"""The rules of the Bee as pure functions: no Discord, no SQL, no clock."""
