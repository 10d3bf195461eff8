-- Shown in DMs, which may be run by a process that does not have the server.
ALTER TABLE servers ADD COLUMN name TEXT;

-- Whether a game counts in standings: it was dealt, and is no replay.
ALTER TABLE games ADD COLUMN ranked INTEGER NOT NULL DEFAULT 0;
UPDATE games SET ranked = 1 WHERE difficulty IS NOT NULL;

-- A game in a DM may copy a daily, and a linked one has the house words of its source's server.
ALTER TABLE games ADD COLUMN copied_day TEXT;
ALTER TABLE games ADD COLUMN source_server_id INTEGER;

-- The words that the server blocked while the game ran. They are no part of its puzzle.
ALTER TABLE games ADD COLUMN dropped TEXT NOT NULL DEFAULT '';
UPDATE games SET dropped = coalesce(
    (SELECT group_concat(word, ' ') FROM house_words
     WHERE server_id = games.server_id AND status = 'blocked'
     AND word NOT GLOB '*[^' || games.honeycomb || ']*'), '')
WHERE ended_at IS NULL;

CREATE INDEX games_by_channel ON games (channel_id);
CREATE INDEX games_by_end ON games (ended_at) WHERE revealed;
CREATE INDEX games_owed_a_post ON games (channel_id)
    WHERE NOT revealed AND (opened_id IS NULL OR ended_at IS NOT NULL);

-- The find of a dropped word is kept, and counts for nothing.
ALTER TABLE finds ADD COLUMN is_bonus INTEGER NOT NULL DEFAULT 0;
ALTER TABLE finds ADD COLUMN is_dropped INTEGER NOT NULL DEFAULT 0;
DROP INDEX finds_by_player;
UPDATE finds SET is_bonus = 1 WHERE NOT (
    SELECT instr(' ' || answers || ' ', ' ' || finds.word || ' ')
    FROM games JOIN puzzles ON puzzles.id = puzzle_id WHERE games.id = game_id);
UPDATE finds SET is_dropped = 1
WHERE game_id IN (SELECT id FROM games WHERE dropped != '') AND (
    SELECT instr(' ' || dropped || ' ', ' ' || finds.word || ' ') FROM games WHERE id = game_id);
CREATE INDEX finds_by_player
    ON finds (server_id, player_id, game_id, found_at, day, points, pangram, is_bonus, is_dropped);

-- The solo games that a player has joined. A guess counts in all of theirs with the same round.
CREATE TABLE seats (
    player_id INTEGER NOT NULL,
    round     TEXT NOT NULL,
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (player_id, round, game_id)
) WITHOUT ROWID;
CREATE INDEX seats_by_game ON seats (game_id);

-- Players who have asked for a server's daily, each with their DM's channel.
CREATE TABLE subscriptions (
    server_id  INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id  INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;
CREATE INDEX subscriptions_by_player ON subscriptions (player_id);

-- When a schedule was last set or resumed. Unplayed dailies from before then do not pause it.
ALTER TABLE schedules ADD COLUMN set_at INTEGER NOT NULL DEFAULT 0;
