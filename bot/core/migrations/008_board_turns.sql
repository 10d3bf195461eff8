-- A board becomes a list of changes, as bot/boards/changes.py describes them.
-- Tiles are written as squares and letters, like 'F8H G8o', and scores like '120 98'.
-- A change with a `start_grid` starts the game afresh from the position in the `start_` columns.
-- `learned` is words and their squares, like 'HOSUE F8,GRRL 8H'.
CREATE TABLE board_changes (
    board_id         INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    number           INTEGER NOT NULL,
    kind             TEXT NOT NULL,
    start_grid       TEXT,
    start_scores     TEXT,
    start_turn       TEXT,
    start_scoreless  INTEGER NOT NULL DEFAULT 0,
    replaces         INTEGER NOT NULL DEFAULT 0,
    mended           TEXT NOT NULL DEFAULT '',
    corrected        TEXT NOT NULL DEFAULT '',
    learned          TEXT NOT NULL DEFAULT '',
    rack             TEXT NOT NULL,
    their_rack       TEXT NOT NULL DEFAULT '',
    doubtful         TEXT NOT NULL,
    scores           TEXT,
    is_final         INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (board_id, number)
) WITHOUT ROWID;

-- A turn, as bot/solver/tiles/turns.py describes it. `held` is its player's rack before it.
-- `points`, and the `totals` after it, are there only if a record gave them.
CREATE TABLE board_turns (
    board_id INTEGER NOT NULL,
    change   INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    side     TEXT,
    tiles    TEXT NOT NULL,
    swap     TEXT NOT NULL,
    held     TEXT NOT NULL,
    points   INTEGER,
    totals   TEXT,
    is_gap   INTEGER NOT NULL,
    PRIMARY KEY (board_id, change, number),
    FOREIGN KEY (board_id, change) REFERENCES board_changes ON DELETE CASCADE
) WITHOUT ROWID;

-- The players who get a hint wherever others get the best move.
CREATE TABLE hint_players (
    player_id INTEGER PRIMARY KEY
);

-- Each position that Undo could bring back, and then the present one, becomes a change.
INSERT INTO board_changes
    (board_id, number, kind, start_grid, start_scores, start_turn, rack, doubtful)
SELECT board_id, revision, 'load', grid, my_score || ' ' || their_score, turn, rack, doubtful
FROM earlier_grids
UNION ALL
SELECT id, revision, 'load', grid, my_score || ' ' || their_score, turn, rack, doubtful
FROM boards;

-- A learned word goes to each of its board's changes that shows it, with its square. A grid's rows
-- end in line feeds, so reading down steps by one more than the board's size.
CREATE TEMP TABLE shown_words AS
WITH RECURSIVE
    places (place) AS (SELECT 0 UNION ALL SELECT place + 1 FROM places WHERE place < 239),
    letters (letter) AS (SELECT 0 UNION ALL SELECT letter + 1 FROM letters WHERE letter < 14),
    directions (is_across) AS (VALUES (1), (0)),
    grids AS (
        SELECT board_id, number, word, upper(start_grid) AS grid,
               instr(start_grid, char(10)) AS width
        FROM accepted_words JOIN board_changes USING (board_id)
    )
SELECT board_id, number, word,
       CASE WHEN is_across THEN (place / width + 1) || char(65 + place % width)
            ELSE char(65 + place % width) || (place / width + 1) END AS square
FROM grids CROSS JOIN places CROSS JOIN directions
WHERE substr(grid, place + 1, 1) = substr(word, 1, 1) AND NOT EXISTS (
    SELECT 1 FROM letters
    WHERE letter < length(word)
      AND substr(grid, place + 1 + letter * CASE WHEN is_across THEN 1 ELSE width END, 1)
          != substr(word, letter + 1, 1)
);
CREATE INDEX temp.shown_words_by_change ON shown_words (board_id, number);

UPDATE board_changes SET learned = coalesce((
    SELECT group_concat(word || ' ' || square, ',') FROM shown_words
    WHERE shown_words.board_id = board_changes.board_id
      AND shown_words.number = board_changes.number
), '');

-- A word whose board is gone, or no longer shows it, stays as one of the player's own.
DELETE FROM accepted_words WHERE (board_id, word) IN (
    SELECT board_id, word FROM shown_words JOIN boards ON id = board_id AND revision = number
);
DROP TABLE shown_words;
ALTER TABLE accepted_words DROP COLUMN board_id;

DROP TABLE earlier_grids;
ALTER TABLE boards DROP COLUMN grid;
ALTER TABLE boards DROP COLUMN rack;
ALTER TABLE boards DROP COLUMN my_score;
ALTER TABLE boards DROP COLUMN their_score;
ALTER TABLE boards DROP COLUMN turn;
ALTER TABLE boards DROP COLUMN doubtful;
-- In Unix milliseconds. It is not known for a board that has not changed since this migration.
ALTER TABLE boards ADD COLUMN changed_at INTEGER;
