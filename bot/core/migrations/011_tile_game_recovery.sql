-- Set for each open game when a backup is put in place, until it has been compared with its channel.
ALTER TABLE tile_games ADD COLUMN is_restored INTEGER NOT NULL DEFAULT 0;

-- The version that last set `owes_post`. A copy that was begun before it does not settle that.
ALTER TABLE tile_messages ADD COLUMN owed_version INTEGER NOT NULL DEFAULT 0;
