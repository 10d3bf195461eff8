-- Whether the daily position is posted under the server's daily Bee.
ALTER TABLE servers ADD COLUMN posts_position INTEGER NOT NULL DEFAULT 0;

-- A server's board and rack for one date. `number` counts the server's days, for streaks.
-- `board` has a line for each row. `playable` is every word that a legal move makes, with spaces
-- between them, and is emptied once the position is revealed.
CREATE TABLE daily_positions (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id     INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day           TEXT NOT NULL,
    number        INTEGER NOT NULL,
    opened_at     INTEGER NOT NULL,
    closes_at     INTEGER NOT NULL,
    is_revealed   INTEGER NOT NULL DEFAULT 0,
    was_announced INTEGER NOT NULL DEFAULT 0,
    -- The public message. It has no channel until it is first to be posted.
    channel_id    INTEGER,
    after_id      INTEGER,
    is_brief      INTEGER NOT NULL DEFAULT 0,
    message_id    INTEGER,
    version       INTEGER NOT NULL DEFAULT 0,
    shown_version INTEGER NOT NULL DEFAULT 0,
    game          TEXT NOT NULL,
    board         TEXT NOT NULL,
    rack          TEXT NOT NULL,
    best_at       TEXT NOT NULL,
    best_word     TEXT NOT NULL,
    best_points   INTEGER NOT NULL,
    playable      TEXT NOT NULL,
    UNIQUE (server_id, day)
);
CREATE INDEX unfinished_daily_positions ON daily_positions (server_id)
    WHERE NOT is_revealed OR shown_version < version;

-- `name` is what the player was called in that server at the time.
CREATE TABLE position_tries (
    position_id INTEGER NOT NULL REFERENCES daily_positions ON DELETE CASCADE,
    player_id   INTEGER NOT NULL,
    try         INTEGER NOT NULL CHECK (try BETWEEN 1 AND 3),
    name        TEXT NOT NULL,
    square      TEXT NOT NULL,
    word        TEXT NOT NULL,
    points      INTEGER NOT NULL,
    tried_at    INTEGER NOT NULL,
    PRIMARY KEY (position_id, player_id, try)
) WITHOUT ROWID;
CREATE INDEX position_tries_by_player ON position_tries (player_id);
