-- From format 1 to format 2. The rows stay as they are: an empty kind is a guide, and an empty seal is not checked.
ALTER TABLE memories ADD COLUMN kind TEXT NOT NULL DEFAULT '';
ALTER TABLE projects ADD COLUMN size INTEGER NOT NULL DEFAULT 0; -- How many memories it has.
ALTER TABLE projects ADD COLUMN seal TEXT NOT NULL DEFAULT '';   -- A digest of the other columns.
PRAGMA user_version = 2;
