-- The tiles of a play that was challenged off, written as `tiles` is.
ALTER TABLE board_turns ADD COLUMN withdrawn TEXT NOT NULL DEFAULT '';
