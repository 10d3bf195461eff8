-- The version rises with every change that a scoreboard shows. It is stale until shown_version
-- has caught up.
ALTER TABLE games ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN shown_version INTEGER NOT NULL DEFAULT 0;
CREATE INDEX stale_games ON games (id) WHERE shown_version < version;

-- The role that a daily's scoreboard mentions.
ALTER TABLE games ADD COLUMN role_id INTEGER;
UPDATE games SET role_id = (SELECT role_id FROM schedules WHERE server_id = games.server_id)
WHERE NOT revealed AND day IS NOT NULL;

-- Until a game has a scoreboard, read_id is a message that came before it. Here that is the id
-- which Discord would have given a message an hour before the game began.
UPDATE games SET read_id = max(0, started_at - 3600000 - 1420070400000) << 22
WHERE NOT revealed AND opened_id IS NULL;

-- Guesses that are scored and still owed their feedback. The words stay in the channel's history.
-- A private guess has its interaction's id, and the token that can answer it for 15 minutes.
CREATE TABLE unanswered (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    sent_at    INTEGER NOT NULL,
    token      TEXT,
    PRIMARY KEY (game_id, message_id, sent_at)
) WITHOUT ROWID;

-- A day's words are fixed with its honeycomb, so that a new list cannot split a day.
ALTER TABLE dailies ADD COLUMN puzzle_id INTEGER REFERENCES puzzles;
CREATE INDEX dailies_by_puzzle ON dailies (puzzle_id);
CREATE INDEX games_by_day ON games (day, difficulty);
UPDATE dailies SET puzzle_id = (
    SELECT puzzles.id FROM games JOIN puzzles ON puzzles.id = games.puzzle_id
    WHERE games.day = dailies.day AND games.difficulty = dailies.difficulty
    ORDER BY length(answers) + length(bonus) DESC LIMIT 1
);
DROP INDEX games_by_day;

-- A server can make a word an answer.
CREATE TABLE new_house_words (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    word      TEXT NOT NULL,
    status    TEXT NOT NULL CHECK (status IN ('answer', 'allowed', 'blocked', 'suggested')),
    PRIMARY KEY (server_id, word)
) WITHOUT ROWID;
INSERT INTO new_house_words SELECT * FROM house_words;
DROP TABLE house_words;
ALTER TABLE new_house_words RENAME TO house_words;
