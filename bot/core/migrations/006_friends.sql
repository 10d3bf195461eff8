-- The words whose clues a player has opened in a game that is not yet revealed.
CREATE TABLE opened_clues (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    word      TEXT NOT NULL,
    opened_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, player_id, word)
) WITHOUT ROWID;
INSERT INTO opened_clues SELECT game_id, player_id, clue_word, 0 FROM aids WHERE clue_word IS NOT NULL;

-- A find is aided if its finder had opened its clue. Earlier finds count as unaided.
ALTER TABLE finds ADD COLUMN is_aided INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN unaided INTEGER NOT NULL DEFAULT 0;
UPDATE scores SET unaided = points;
DROP INDEX finds_by_player;
CREATE INDEX finds_by_player ON finds
    (server_id, player_id, game_id, found_at, day, points, pangram, is_bonus, is_dropped, is_aided);

-- In a streak, a daily's find counts on the daily's own date, whenever it was made.
UPDATE finds SET day = CAST(julianday(coalesce(games.day, copied_day)) - julianday('0000-12-31') AS INTEGER)
FROM games WHERE games.id = game_id AND coalesce(games.day, copied_day) IS NOT NULL;

-- The players who want a DM when their streak in a server is at risk. `seen_day` is the date of the
-- last daily for which that was checked.
CREATE TABLE reminders (
    server_id  INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id  INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    seen_day   TEXT,
    PRIMARY KEY (player_id, server_id)
) WITHOUT ROWID;

-- A race is a timed round in a server, from its lobby on. `series_id` is that of the first race, in
-- a rematch. `message_id` is the lobby's, until that has been deleted.
CREATE TABLE races (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id     INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id    INTEGER NOT NULL,
    phase         TEXT NOT NULL CHECK (phase IN ('lobby', 'countdown', 'started', 'called_off')),
    mode          TEXT NOT NULL,
    difficulty    TEXT,
    minutes       INTEGER NOT NULL,
    letters       TEXT,
    word          TEXT,
    series_id     INTEGER,
    opened_at     INTEGER NOT NULL,
    starts_at     INTEGER,
    game_id       INTEGER UNIQUE REFERENCES games ON DELETE CASCADE,
    after_id      INTEGER NOT NULL,
    message_id    INTEGER,
    version       INTEGER NOT NULL DEFAULT 0,
    shown_version INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_lobby_a_channel ON races (channel_id) WHERE phase IN ('lobby', 'countdown');
CREATE INDEX races_by_server ON races (server_id);

-- The players of a race, in the order in which they joined. `channel_id` is their DM's, in a solo one.
CREATE TABLE racers (
    id         INTEGER PRIMARY KEY,
    race_id    INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    player_id  INTEGER NOT NULL,
    name       TEXT NOT NULL,
    channel_id INTEGER,
    UNIQUE (race_id, player_id)
);

-- Whether a timed game's channel has been told that time is nearly up.
ALTER TABLE venues ADD COLUMN was_warned INTEGER NOT NULL DEFAULT 0;
-- Whether a subscriber's DM is to be told of the last daily before it gets this one's scoreboard.
ALTER TABLE venues ADD COLUMN owes_morning INTEGER NOT NULL DEFAULT 0;

UPDATE venues SET version = version + 1 WHERE stage = 'open';
