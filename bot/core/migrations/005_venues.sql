-- The uses of /forgetme that this database has carried out. bot/servers/deletions.py explains them.
CREATE TABLE deletions (
    press_id INTEGER NOT NULL,
    key      TEXT NOT NULL,
    digest   TEXT NOT NULL,
    PRIMARY KEY (press_id, key)
) WITHOUT ROWID;

-- A word that was refused before games had their own lists is refused in each of them.
INSERT OR IGNORE INTO refused_words
SELECT player_id, games.column1, word
FROM refused_words, (VALUES ('wwf'), ('wwf_fast'), ('scrabble'), ('crossplay')) AS games
WHERE game = '';
DELETE FROM refused_words WHERE game = '';

-- A venue is a channel in which a game is played: the game's own, or a player's DM. Its player is 0
-- in a server's channel. It has the scoreboard and the place in history that were the game's.
CREATE TABLE venues (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id       INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id     INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    stage         TEXT NOT NULL CHECK (stage IN ('opening', 'open', 'closing', 'closed')),
    letters       TEXT NOT NULL,
    opened_id     INTEGER,
    scoreboard_id INTEGER,
    read_id       INTEGER NOT NULL,
    version       INTEGER NOT NULL DEFAULT 0,
    shown_version INTEGER NOT NULL DEFAULT 0,
    closed_at     INTEGER,
    UNIQUE (game_id, player_id)
);

-- Until now, a DM played its own copy of a server's solo game. Each copy becomes a venue of one of
-- the games that it counted in, a running one if there is any. A copy whose servers have all been
-- deleted has no source, and becomes its player's own game.
CREATE TEMP TABLE sources AS
SELECT copy.id AS copy_id, source.id AS source_id, row_number() OVER (
    PARTITION BY copy.id
    ORDER BY source.revealed, source.ended_at IS NOT NULL,
             source.server_id != copy.source_server_id, source.id) AS choice
FROM games AS copy
JOIN seats AS mine ON mine.game_id = copy.id AND mine.player_id = copy.server_id
JOIN seats AS other ON other.player_id = mine.player_id AND other.round = mine.round
JOIN games AS source ON source.id = other.game_id AND source.server_id != copy.server_id;

-- Scoreboards are marked stale, so that they get today's controls: those of games that are not
-- over, and those of the last week's copies, whose buttons name a game that is about to go.
INSERT INTO venues
SELECT games.id, played.id, iif(in_dm, games.server_id, 0), games.channel_id,
       CASE WHEN games.revealed THEN 'closed'
            WHEN games.ended_at IS NOT NULL OR played.revealed THEN 'closing'
            WHEN games.opened_id IS NULL THEN 'opening' ELSE 'open' END,
       games.honeycomb, games.opened_id, games.scoreboard_id, games.read_id,
       games.version + (NOT played.revealed OR (source_id IS NOT NULL AND games.started_at >
           (SELECT max(started_at) FROM games) - 7 * 86400000)), games.shown_version,
       iif(games.revealed, games.ended_at, NULL)
FROM games JOIN servers ON servers.id = games.server_id
LEFT JOIN sources ON copy_id = games.id AND choice = 1
JOIN games AS played ON played.id = coalesce(source_id, games.id);

-- The other running games that a copy counted in are set aside, so that its DM can switch to them.
INSERT INTO venues (game_id, player_id, channel_id, stage, letters, read_id, closed_at)
SELECT source.id, copy.server_id, copy.channel_id, 'closed', source.honeycomb, copy.read_id,
       copy.started_at
FROM sources JOIN games AS copy ON copy.id = copy_id JOIN games AS source ON source.id = source_id
WHERE choice > 1 AND source.ended_at IS NULL;

INSERT OR IGNORE INTO aids
SELECT source_id, player_id, redirected, clue_word, clue_letters
FROM aids JOIN sources ON copy_id = game_id AND choice = 1;
DELETE FROM aids WHERE game_id IN (SELECT copy_id FROM sources);
DELETE FROM finds WHERE game_id IN (SELECT copy_id FROM sources);
DELETE FROM games WHERE id IN (SELECT copy_id FROM sources);
DROP TABLE sources;
DROP TABLE seats;

UPDATE finds SET seat = 0 WHERE server_id IN (SELECT id FROM servers WHERE in_dm);
UPDATE games SET mode = 'together', ending = iif(ending = 'source_over', 'by_hand', ending)
WHERE server_id IN (SELECT id FROM servers WHERE in_dm);
-- A game that is set aside is now a running one whose venue is closed.
DROP INDEX one_game_a_channel;
UPDATE games SET ending = NULL, ended_at = NULL, revealed = 0 WHERE ending = 'set_aside';

CREATE UNIQUE INDEX one_game_a_channel_at_a_time ON venues (channel_id)
    WHERE stage IN ('opening', 'open');
CREATE INDEX venues_by_player ON venues (player_id);
CREATE INDEX venues_by_closing ON venues (closed_at);
CREATE INDEX venues_owed_work ON venues (id)
    WHERE stage IN ('opening', 'closing') OR shown_version < version;

-- `finds_made` numbers a game's finds. It never falls, so a group's streak outlives a deletion.
CREATE TABLE new_games (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id  INTEGER NOT NULL,
    puzzle_id   INTEGER NOT NULL REFERENCES puzzles,
    honeycomb   TEXT NOT NULL,
    mode        TEXT NOT NULL,
    phase       TEXT NOT NULL CHECK (phase IN ('running', 'ended', 'revealed')),
    difficulty  TEXT,
    ranked      INTEGER NOT NULL,
    starter_id  INTEGER,
    role_id     INTEGER,
    day         TEXT,
    copied_day  TEXT,
    dropped     TEXT NOT NULL DEFAULT '',
    finds_made  INTEGER NOT NULL DEFAULT 0,
    started_at  INTEGER NOT NULL,
    active_at   INTEGER NOT NULL,
    deadline    INTEGER,
    ending      TEXT,
    ended_at    INTEGER,
    revealed_at INTEGER,
    UNIQUE (server_id, day)
);
INSERT INTO new_games
SELECT id, server_id, channel_id, puzzle_id,
       (SELECT honeycomb FROM puzzles WHERE id = puzzle_id), mode,
       CASE WHEN revealed THEN 'revealed' WHEN ended_at IS NULL THEN 'running' ELSE 'ended' END,
       difficulty, ranked, starter_id, role_id, day, copied_day, dropped,
       (SELECT coalesce(max(number), 0) FROM finds WHERE game_id = games.id),
       started_at, active_at, deadline, ending, ended_at, iif(revealed, ended_at, NULL)
FROM games;
-- The ids of deleted games stay used, since buttons in Discord still name them.
DELETE FROM sqlite_sequence WHERE name = 'new_games';
UPDATE sqlite_sequence SET name = 'new_games' WHERE name = 'games';
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX games_in_play ON games (server_id) WHERE phase != 'revealed';
CREATE INDEX games_by_puzzle ON games (puzzle_id);
CREATE INDEX games_by_starter ON games (starter_id) WHERE starter_id IS NOT NULL;

CREATE TABLE new_unanswered (
    venue_id   INTEGER NOT NULL REFERENCES venues ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    sent_at    INTEGER NOT NULL,
    token      TEXT,
    PRIMARY KEY (venue_id, message_id, sent_at)
) WITHOUT ROWID;
INSERT INTO new_unanswered SELECT * FROM unanswered;
DROP TABLE unanswered;
ALTER TABLE new_unanswered RENAME TO unanswered;

-- A scoreboard needs each player's sums, and each word once. With this table and this index, it
-- has them without reading every find of a large game.
CREATE TABLE scores (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    words     INTEGER NOT NULL,
    bonus     INTEGER NOT NULL,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
INSERT INTO scores
SELECT game_id, player_id, sum(points * NOT is_bonus), sum(NOT is_bonus), sum(points * is_bonus)
FROM finds WHERE player_id IS NOT NULL AND NOT is_dropped GROUP BY game_id, player_id;
CREATE INDEX finds_by_word ON finds (game_id, word);

-- The date of the last daily that a subscriber was sent.
ALTER TABLE subscriptions ADD COLUMN sent_day TEXT;
UPDATE subscriptions SET sent_day =
    (SELECT day FROM games WHERE server_id = subscriptions.server_id AND day IS NOT NULL
     ORDER BY id DESC LIMIT 1);

-- Servers no longer share a daily. One that had been chosen and that no server has played goes to
-- the server whose post is due first. Any other server deals its own.
CREATE TABLE chosen_dailies (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day       TEXT NOT NULL,
    honeycomb TEXT NOT NULL,
    PRIMARY KEY (server_id, day)
) WITHOUT ROWID;
INSERT INTO chosen_dailies
SELECT * FROM (
    SELECT (SELECT server_id FROM schedules JOIN servers ON servers.id = server_id
            WHERE coalesce(schedules.difficulty, servers.difficulty) = dailies.difficulty
            ORDER BY paused IS NOT NULL, next_at LIMIT 1) AS server_id, day, honeycomb
    FROM dailies
    WHERE (day, difficulty) NOT IN (SELECT day, difficulty FROM games
                                    WHERE day IS NOT NULL AND difficulty IS NOT NULL))
WHERE server_id IS NOT NULL;
DROP TABLE dailies;
DELETE FROM puzzles WHERE id NOT IN (SELECT puzzle_id FROM games);
