-- The files that a hotel has had, so that a repeat changes nothing.
CREATE TABLE imported_files (
    account_id BIGINT NOT NULL,
    content    BYTEA NOT NULL,   -- a hash of the file
    hotel_id   BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    read_at    BIGINT NOT NULL,  -- what its prices got for a time, if they had none
    readings   BYTEA NOT NULL,   -- a hash of what it was last read as
    revision   INTEGER NOT NULL, -- how often that has changed
    PRIMARY KEY (account_id, content, hotel_id)
) /* WITHOUT ROWID */;
CREATE INDEX files_of_hotel ON imported_files (hotel_id);

CREATE TABLE layout_corrections (
    account_id  BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    corrections TEXT NOT NULL,
    PRIMARY KEY (account_id, fingerprint)
);

-- Files on their way from the portal's preview to their import, where any node can reach them.
CREATE TABLE uploads (
    id         BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    hotel_id   BIGINT NOT NULL, -- zero for a group's
    created_at BIGINT NOT NULL,
    state      TEXT NOT NULL,
    percent    INTEGER NOT NULL DEFAULT 0,
    failure    TEXT NOT NULL DEFAULT '',
    held_until BIGINT NOT NULL DEFAULT 0, -- the end of a node's lease
    attempts   INTEGER NOT NULL DEFAULT 0,
    files      TEXT NOT NULL,
    outcome    TEXT
);
CREATE INDEX uploads_of_account ON uploads (account_id, id);

CREATE TABLE upload_parts (
    upload_id BIGINT NOT NULL REFERENCES uploads ON DELETE CASCADE,
    file      INTEGER NOT NULL,
    part      INTEGER NOT NULL,
    content   BYTEA NOT NULL,
    PRIMARY KEY (upload_id, file, part)
);
