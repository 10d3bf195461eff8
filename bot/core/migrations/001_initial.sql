-- Ids of servers, channels, people and messages are Discord's. Times are Unix milliseconds.

-- A DM counts as a server whose id is the player's.
CREATE TABLE servers (
    id           INTEGER PRIMARY KEY,
    in_dm        INTEGER NOT NULL DEFAULT 0,
    difficulty   TEXT NOT NULL DEFAULT 'normal',
    mode         TEXT NOT NULL DEFAULT 'together',
    quiet        INTEGER NOT NULL DEFAULT 0,
    rack_allowed INTEGER NOT NULL DEFAULT 1,
    timezone     TEXT NOT NULL DEFAULT 'UTC',
    channels     TEXT NOT NULL DEFAULT '[]',
    left_at      INTEGER
);

CREATE TABLE players (
    id        INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name      TEXT NOT NULL,
    PRIMARY KEY (server_id, id)
) WITHOUT ROWID;
CREATE INDEX players_by_id ON players (id);

-- Never changed once written. Games with the very same words share a row.
CREATE TABLE puzzles (
    id        INTEGER PRIMARY KEY,
    digest    BLOB NOT NULL UNIQUE,
    honeycomb TEXT NOT NULL,
    answers   TEXT NOT NULL,
    bonus     TEXT NOT NULL
);

-- AUTOINCREMENT keeps an old button from ever meaning a newer game.
CREATE TABLE games (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id     INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id    INTEGER NOT NULL,
    puzzle_id     INTEGER NOT NULL REFERENCES puzzles,
    honeycomb     TEXT NOT NULL,
    mode          TEXT NOT NULL,
    difficulty    TEXT,
    starter_id    INTEGER,
    started_at    INTEGER NOT NULL,
    active_at     INTEGER NOT NULL,
    deadline      INTEGER,
    day           TEXT,
    opened_id     INTEGER,
    scoreboard_id INTEGER,
    -- Typed guesses up to this message have been read.
    read_id       INTEGER NOT NULL DEFAULT 0,
    ended_at      INTEGER,
    ending        TEXT,
    revealed      INTEGER NOT NULL DEFAULT 0,
    UNIQUE (server_id, day)
);
CREATE UNIQUE INDEX one_game_a_channel ON games (channel_id) WHERE ended_at IS NULL;
CREATE INDEX games_not_revealed ON games (server_id) WHERE NOT revealed;
CREATE INDEX games_by_puzzle ON games (puzzle_id);
CREATE INDEX games_by_starter ON games (starter_id) WHERE starter_id IS NOT NULL;

-- The seat is 0 in a game played together and the player's id in a solo one,
-- so the key makes a word count once in either mode.
CREATE TABLE finds (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat       INTEGER NOT NULL,
    word       TEXT NOT NULL,
    number     INTEGER NOT NULL,
    server_id  INTEGER NOT NULL,
    player_id  INTEGER,
    points     INTEGER NOT NULL,
    pangram    INTEGER NOT NULL,
    rarity     INTEGER NOT NULL,
    message_id INTEGER,
    found_at   INTEGER NOT NULL,
    -- The date in the server's time zone at that moment, as days from 0001-01-01. For streaks.
    day        INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat, word)
) WITHOUT ROWID;
-- Holds every column that leaderboards and totals read, in the order in which they group.
CREATE INDEX finds_by_player
    ON finds (server_id, player_id, game_id, found_at, day, points, pangram);
CREATE INDEX best_finds ON finds (server_id, player_id, points, rarity);
CREATE INDEX rarest_finds ON finds (server_id, player_id, rarity, points);

-- The help that one player has had in a running game.
CREATE TABLE aids (
    game_id      INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id    INTEGER NOT NULL,
    redirected   INTEGER NOT NULL DEFAULT 0,
    clue_word    TEXT,
    clue_letters INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;

CREATE TABLE schedules (
    server_id  INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    at         TEXT NOT NULL,
    mode       TEXT,
    difficulty TEXT,
    role_id    INTEGER,
    next_at    INTEGER NOT NULL,
    paused     TEXT
);

-- Fixed by the first server to need it, so that an upgrade cannot split a day.
CREATE TABLE dailies (
    difficulty TEXT NOT NULL,
    day        TEXT NOT NULL,
    honeycomb  TEXT NOT NULL,
    PRIMARY KEY (difficulty, day)
) WITHOUT ROWID;

CREATE TABLE house_words (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    word      TEXT NOT NULL,
    status    TEXT NOT NULL CHECK (status IN ('allowed', 'blocked', 'suggested')),
    PRIMARY KEY (server_id, word)
) WITHOUT ROWID;

-- Problems that a server has been told about, so that it is told once.
CREATE TABLE notices (
    server_id  INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    problem    TEXT NOT NULL,
    PRIMARY KEY (server_id, channel_id, problem)
) WITHOUT ROWID;

-- The revision rises with every change, so that a button can tell that its board has moved on.
CREATE TABLE boards (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL,
    name      TEXT NOT NULL,
    game      TEXT NOT NULL,
    grid      TEXT NOT NULL,
    revision  INTEGER NOT NULL DEFAULT 0,
    recency   INTEGER NOT NULL DEFAULT 0,
    UNIQUE (player_id, name)
);

CREATE TABLE earlier_grids (
    board_id INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    grid     TEXT NOT NULL,
    PRIMARY KEY (board_id, revision)
) WITHOUT ROWID;

CREATE TABLE refused_words (
    player_id INTEGER NOT NULL,
    word      TEXT NOT NULL,
    PRIMARY KEY (player_id, word)
) WITHOUT ROWID;
