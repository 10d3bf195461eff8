-- The newspaper's puzzle that a player is being helped with. It is deleted at `expires_at`.
-- `page` is JSON with the letters and counts of the hints page, and none of its other text.
-- `found` is the player's words with spaces between them, in the order that they were given.
CREATE TABLE newspaper_puzzles (
    player_id  INTEGER PRIMARY KEY,
    page       TEXT NOT NULL,
    found      TEXT NOT NULL,
    expires_at INTEGER NOT NULL
);
CREATE INDEX newspaper_puzzles_by_expiry ON newspaper_puzzles (expires_at);
