-- A tile game that is played in Discord. Its seed and its turns are enough to play it again, so the
-- seed is as secret as the racks. A game in a DM is filed under its player's id.
CREATE TABLE tile_games (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id     INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    rules         TEXT NOT NULL,
    -- The bot's level, or NULL between two people.
    level         TEXT,
    seed          INTEGER NOT NULL,
    phase         TEXT NOT NULL CHECK (phase IN ('invited', 'running', 'over', 'called_off')),
    ending        TEXT,
    winner        TEXT,
    rematch_of    INTEGER,
    -- The channel to go on in, if the thread that the bot made is deleted.
    parent_id     INTEGER,
    created_at    INTEGER NOT NULL,
    -- When the phase or the turn last changed, when the wait ends, and its reminders so far.
    changed_at    INTEGER NOT NULL,
    deadline      INTEGER NOT NULL,
    reminders     INTEGER NOT NULL DEFAULT 0,
    -- The side that the game's newest message is addressed to.
    addressee     TEXT
);
CREATE INDEX tile_games_by_server ON tile_games (server_id);
CREATE INDEX tile_games_by_phase ON tile_games (phase, changed_at);

-- The side 'me' moves first. The id and the name are NULL for the bot, and for a player who has
-- been forgotten. `score` is the final one.
CREATE TABLE tile_players (
    game_id   INTEGER NOT NULL REFERENCES tile_games ON DELETE CASCADE,
    side      TEXT NOT NULL CHECK (side IN ('me', 'them')),
    player_id INTEGER,
    name      TEXT,
    score     INTEGER,
    PRIMARY KEY (game_id, side)
) WITHOUT ROWID;
CREATE INDEX tile_players_by_id ON tile_players (player_id);

-- Turns count from 0, and the key makes each count once. `tiles` is JSON: [[row, column, tile]].
-- `start`, `word` and `points` follow from the tiles, and spare /stats from replaying every game.
CREATE TABLE tile_turns (
    game_id  INTEGER NOT NULL REFERENCES tile_games ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    tiles    TEXT NOT NULL,
    swap     TEXT NOT NULL,
    start    TEXT NOT NULL,
    word     TEXT NOT NULL,
    points   INTEGER NOT NULL,
    taken_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
-- For finding the running games that a board resembles.
CREATE INDEX tile_turns_by_word ON tile_turns (upper(word), start);

-- The turns for which a player took a hint.
CREATE TABLE tile_hints (
    game_id INTEGER NOT NULL REFERENCES tile_games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- A game's live messages: the card, which is its invitation and heads its thread, and the board.
-- With `owes_post`, a new copy is due at the bottom of the channel.
CREATE TABLE tile_messages (
    game_id       INTEGER NOT NULL REFERENCES tile_games ON DELETE CASCADE,
    kind          TEXT NOT NULL CHECK (kind IN ('card', 'board')),
    channel_id    INTEGER NOT NULL,
    after_id      INTEGER NOT NULL,
    message_id    INTEGER,
    owes_post     INTEGER NOT NULL DEFAULT 1,
    version       INTEGER NOT NULL DEFAULT 1,
    shown_version INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, kind)
) WITHOUT ROWID;
CREATE INDEX tile_messages_by_channel ON tile_messages (channel_id);
CREATE INDEX stale_tile_messages ON tile_messages (game_id) WHERE shown_version < version;

-- The players who have turned off the mention that says it is their turn.
CREATE TABLE tile_mutes (player_id INTEGER PRIMARY KEY);
