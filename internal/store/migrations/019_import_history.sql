-- The history of imports: what each brought each of its hotels.
CREATE TABLE imports (
    id             BIGINT NOT NULL,
    hotel_id       BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    account_id     BIGINT NOT NULL,
    link_id        BIGINT NOT NULL, -- zero unless a link brought it
    created_at     BIGINT NOT NULL,
    created_by     TEXT NOT NULL,
    files          TEXT NOT NULL,   -- their names
    readings       INTEGER NOT NULL,
    first_night    INTEGER NOT NULL,
    last_night     INTEGER NOT NULL,
    digest         BIGINT NOT NULL, -- of the prices, to tell a repeat
    newest_read    BIGINT NOT NULL, -- of the hotel, to tell whether other prices came since
    stored_through INTEGER NOT NULL DEFAULT 0, -- the last night that is stored
    new_reads      INTEGER NOT NULL DEFAULT 0,
    opened         INTEGER NOT NULL DEFAULT 0,
    updated        INTEGER NOT NULL DEFAULT 0,
    closed         INTEGER NOT NULL DEFAULT 0,
    events         INTEGER NOT NULL DEFAULT 0,
    undone_at      BIGINT NOT NULL DEFAULT 0,
    undone_by      TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (hotel_id, id)
);
CREATE INDEX imports_of_account ON imports (account_id, id);

-- It held only hashes, by which a file that came again never counted as new.
DROP TABLE imported_files;

-- Corrections belong to a hotel. Nothing says whose the older ones were, so each hotel of their account keeps them.
CREATE TABLE import_corrections (
    hotel_id    BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    of_group    BOOLEAN NOT NULL, -- they are for a file of several hotels
    headings    TEXT NOT NULL,
    corrections TEXT NOT NULL,
    saved_at    BIGINT NOT NULL,
    PRIMARY KEY (hotel_id, fingerprint, of_group)
);
INSERT INTO import_corrections
    SELECT h.id, c.fingerprint, kind.of_group, '{}', c.corrections, 0
    FROM layout_corrections c
    JOIN hotels h ON h.account_id = c.account_id
    CROSS JOIN (SELECT TRUE AS of_group UNION ALL SELECT FALSE) AS kind;
DROP TABLE layout_corrections;

-- An upload's import is a job, which takes the place of a lease. One under way goes back to its preview.
ALTER TABLE uploads DROP COLUMN held_until;
ALTER TABLE uploads DROP COLUMN attempts;
ALTER TABLE uploads ADD COLUMN user_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE uploads ADD COLUMN import_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE uploads ADD COLUMN started_by TEXT;
UPDATE uploads SET state = 'previewed' WHERE state = 'importing';

-- Spreadsheets that are imported on a schedule.
CREATE TABLE import_links (
    id          BIGINT PRIMARY KEY,
    account_id  BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    hotel_id    BIGINT REFERENCES hotels ON DELETE CASCADE, -- NULL for a group's
    url         BYTEA NOT NULL, -- sealed
    host        TEXT NOT NULL,
    price_list  BOOLEAN NOT NULL,
    every_hours INTEGER NOT NULL,
    created_by  TEXT NOT NULL,
    next_at     BIGINT NOT NULL,
    read_at     BIGINT NOT NULL DEFAULT 0,
    changed_at  BIGINT NOT NULL DEFAULT 0,
    problem     TEXT NOT NULL DEFAULT ''
);
CREATE INDEX import_links_of_account ON import_links (account_id, id);
CREATE INDEX import_links_of_hotel ON import_links (hotel_id);
CREATE INDEX import_links_due ON import_links (next_at);
