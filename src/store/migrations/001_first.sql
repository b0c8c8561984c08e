-- The newest state of each table and game. A DM's guild is 0.
CREATE TABLE states (
    guild BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    kind BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    deadline BIGINT,
    board BIGINT,
    -- The journal has been pruned up to this action.
    pruned BIGINT NOT NULL DEFAULT 0,
    snapshot BYTEA NOT NULL,
    PRIMARY KEY (guild, channel, kind)
);
CREATE INDEX states_by_deadline ON states (deadline) WHERE deadline IS NOT NULL;

-- Snapshots that would not open, kept when their table was reset.
CREATE TABLE damaged_states (
    guild BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    kind BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    snapshot BYTEA NOT NULL,
    PRIMARY KEY (guild, channel, kind, seq)
);

-- One row an action. `undo` turns the snapshot that the action made into the one before it.
CREATE TABLE journal (
    guild BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    kind BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    interaction BIGINT UNIQUE,
    at BIGINT NOT NULL,
    actor BIGINT NOT NULL,
    actor_name TEXT NOT NULL,
    undone BIGINT NOT NULL DEFAULT 0,
    events BYTEA NOT NULL,
    undo BYTEA,
    PRIMARY KEY (guild, channel, kind, seq)
);

-- Every deck that was played with, once, under the hash of its content.
CREATE TABLE deck_versions (
    version BYTEA NOT NULL PRIMARY KEY,
    content BYTEA NOT NULL
);

-- Which channel's state or history refers to which version.
CREATE TABLE deck_uses (
    guild BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    version BYTEA NOT NULL REFERENCES deck_versions,
    PRIMARY KEY (guild, channel, version)
);
CREATE INDEX deck_uses_by_version ON deck_uses (version);

-- A server's or a user's own library. Every change to it raises `revision`.
CREATE TABLE libraries (
    owner BIGINT NOT NULL PRIMARY KEY,
    revision BIGINT NOT NULL,
    settings BYTEA NOT NULL
);
CREATE TABLE library_decks (
    owner BIGINT NOT NULL,
    deck BIGINT NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (owner, deck)
);
CREATE TABLE library_pictures (
    owner BIGINT NOT NULL,
    picture BYTEA NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (owner, picture)
);
CREATE INDEX library_pictures_by_picture ON library_pictures (picture);
-- Files that were uploaded and wait for a confirmation or a correction.
CREATE TABLE library_uploads (
    owner BIGINT NOT NULL,
    upload BIGINT NOT NULL,
    at BIGINT NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (owner, upload)
);

-- Games played and won. `owner` is the server, or the channel for a DM.
CREATE TABLE game_results (
    owner BIGINT NOT NULL,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    PRIMARY KEY (owner, player)
);

-- The servers that the bot is or was a member of. One where only users installed it is not here.
CREATE TABLE servers (
    guild BIGINT NOT NULL PRIMARY KEY,
    application BIGINT NOT NULL,
    removed BIGINT
);
CREATE TABLE deleted_channels (
    guild BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (guild, channel)
);

-- The channels in which each user has acted or been named, so that erasing them needs no search.
CREATE TABLE appearances (
    person BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    PRIMARY KEY (person, guild, channel)
);
CREATE INDEX appearances_by_channel ON appearances (guild, channel);

-- One row: the highest step of any table that was erased. New tables count on from it.
CREATE TABLE erased_steps (
    id BIGINT NOT NULL PRIMARY KEY,
    step BIGINT NOT NULL
);

-- One row, which health checks write to.
CREATE TABLE pulse (
    id BIGINT NOT NULL PRIMARY KEY,
    at BIGINT NOT NULL
);
