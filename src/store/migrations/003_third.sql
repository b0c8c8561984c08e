-- Format 3, in the SQL that SQLite and PostgreSQL share.

-- A moderator's rights in a page run out at this moment. Format 2 kept 0 or 1 here, and both are long past.
ALTER TABLE passes RENAME COLUMN moderator TO moderator_until;
-- A fingerprint of the roles with which the person was last known to see the channel, or 0 if that is in doubt.
ALTER TABLE passes ADD COLUMN roles BIGINT NOT NULL DEFAULT 0;

-- When the last deck that showed the picture left the library, or 0. It is kept while cards in play show it.
ALTER TABLE library_pictures ADD COLUMN retired BIGINT NOT NULL DEFAULT 0;
