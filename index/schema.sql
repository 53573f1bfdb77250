PRAGMA application_id = 0x6c6f7265; -- "lore"
PRAGMA user_version = 1;

-- One row. Every change gives it a new random stamp, which the search index repeats once it has caught up.
CREATE TABLE state (stamp TEXT NOT NULL) STRICT;
INSERT INTO state VALUES (hex(randomblob(16)));

CREATE TABLE projects (
	key         INTEGER PRIMARY KEY,
	root        TEXT NOT NULL UNIQUE,
	origin      TEXT NOT NULL,
	root_commit TEXT NOT NULL
) STRICT;

CREATE TABLE files (
	project  INTEGER NOT NULL REFERENCES projects,
	path     TEXT NOT NULL,
	size     INTEGER NOT NULL,
	modified INTEGER NOT NULL,
	digest   TEXT NOT NULL,
	PRIMARY KEY (project, path)
) STRICT, WITHOUT ROWID;

CREATE TABLE memories (
	key         INTEGER PRIMARY KEY,
	project     INTEGER NOT NULL REFERENCES projects,
	text_digest TEXT NOT NULL, -- Of what the search index holds.
	row_digest  TEXT NOT NULL, -- Of every column below.
	id          TEXT NOT NULL,
	type        TEXT NOT NULL,
	reason      TEXT NOT NULL,
	title       TEXT NOT NULL,
	path        TEXT NOT NULL,
	start_line  INTEGER NOT NULL,
	end_line    INTEGER NOT NULL,
	headings    TEXT NOT NULL, -- This and the other lists are JSON.
	scope       TEXT NOT NULL,
	applies_to  TEXT NOT NULL,
	activation  TEXT NOT NULL,
	load_order  INTEGER NOT NULL,
	agents      TEXT NOT NULL,
	content     TEXT NOT NULL
) STRICT;
CREATE INDEX memories_by_project ON memories (project);

PRAGMA journal_mode = WAL;
