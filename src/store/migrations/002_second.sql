-- Format 2, in the SQL that SQLite and PostgreSQL share. A new table that holds anything of a user or a server
-- also needs its place in `erasure.rs`.

-- Erasing a user finds their results without a search.
CREATE INDEX game_results_by_player ON game_results (player);

-- What a board was last posted for, such as a turn, so that each turn is announced once.
ALTER TABLE states ADD COLUMN cue BIGINT;
