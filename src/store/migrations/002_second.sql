-- Format 2, in the SQL that SQLite and PostgreSQL share. A new table that holds anything of a user or a server
-- also needs its place in `erasure.rs`.

-- Results are kept for each game. Format 1 had only the kitten game.
CREATE TABLE results_by_game (
    owner BIGINT NOT NULL,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    game TEXT NOT NULL,
    PRIMARY KEY (owner, game, player)
);
INSERT INTO results_by_game SELECT owner, player, name, played, won, 'kittens' FROM game_results;
DROP TABLE game_results;
ALTER TABLE results_by_game RENAME TO game_results;

-- Erasing a user finds their results without a search.
CREATE INDEX game_results_by_player ON game_results (player);

-- What a board was last posted for, such as a turn, so that each turn is announced once.
ALTER TABLE states ADD COLUMN cue BIGINT;
CREATE INDEX states_with_a_cue ON states (guild, channel, kind, seq) WHERE cue IS NOT NULL;

-- Links to the live table (kind 0) and the sessions that they were exchanged for (1), by a hash of their token.
CREATE TABLE passes (
    hash BYTEA NOT NULL PRIMARY KEY,
    kind BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    person BIGINT NOT NULL,
    name TEXT NOT NULL,
    moderator BIGINT NOT NULL,
    place TEXT NOT NULL,
    expires BIGINT NOT NULL,
    hand_order BYTEA
);
CREATE INDEX passes_by_table ON passes (guild, channel);
CREATE INDEX passes_by_person ON passes (person);
