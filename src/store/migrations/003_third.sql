-- Format 3, in the SQL that SQLite and PostgreSQL share.

-- A moderator's rights in a page run out at this moment. Format 2 kept 0 or 1 here, and both are long past.
ALTER TABLE passes RENAME COLUMN moderator TO moderator_until;
-- A fingerprint of the roles with which the person was last known to see the channel, or 0 if that is in doubt.
ALTER TABLE passes ADD COLUMN roles BIGINT NOT NULL DEFAULT 0;

-- When the last deck that showed the picture left the library, or 0. It is kept while cards in play show it.
ALTER TABLE library_pictures ADD COLUMN retired BIGINT NOT NULL DEFAULT 0;

-- A row for each player of each finished match, best first. From now on `game_results` only holds the totals from before.
CREATE TABLE finishers (
    -- The server, or the channel outside one.
    owner BIGINT NOT NULL,
    at BIGINT NOT NULL,
    -- The channel, or 0 once its history has been erased, and the commit of its table or game that ended the match.
    channel BIGINT NOT NULL,
    kind BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    line BIGINT NOT NULL,
    game TEXT NOT NULL,
    game_name TEXT NOT NULL,
    among_people BIGINT NOT NULL,
    -- 0 for a computer, a plain name, or somebody who has been erased.
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    place BIGINT NOT NULL,
    won BIGINT NOT NULL,
    -- JSON: the score, and the gain of each round.
    points TEXT NOT NULL
);
CREATE INDEX finishers_by_owner ON finishers (owner, at);
CREATE INDEX finishers_by_player ON finishers (player);

-- A choice that a person made in a game and that holds for their later matches, as the command that makes it again.
CREATE TABLE preferences (
    person BIGINT NOT NULL,
    game TEXT NOT NULL,
    command TEXT NOT NULL,
    PRIMARY KEY (person, game)
);
