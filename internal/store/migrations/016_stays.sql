-- A stay has a number of nights, which is part of its key.
CREATE TABLE stays_of_any_length (
    hotel_id      BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    stay_date     INTEGER NOT NULL,
    nights        INTEGER NOT NULL,
    occupancy     INTEGER NOT NULL,
    read_at       BIGINT NOT NULL,
    -- Its standing, written with its state, so that a report compares nothing.
    result        TEXT NOT NULL,
    why           TEXT NOT NULL,
    lost_to       TEXT NOT NULL,
    leaks         INTEGER NOT NULL, -- a bit for each kind
    list_at       BIGINT NOT NULL,  -- the time of its price list
    list_outdated BOOLEAN NOT NULL,
    -- Last, so that SQLite reads the columns above without reading past it.
    state         BYTEA NOT NULL,
    PRIMARY KEY (hotel_id, stay_date, nights, occupancy)
);
INSERT INTO stays_of_any_length
    SELECT hotel_id, stay_date, 1, occupancy, read_at, result, why, lost_to, leaks, 0, FALSE, state FROM stays;
DROP TABLE stays;
ALTER TABLE stays_of_any_length RENAME TO stays;

-- The weeks of the history in which an import, a confirmation or a link has readings, to take them back.
CREATE TABLE history_origins (
    hotel_id  BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    origin_id BIGINT NOT NULL,
    week      INTEGER NOT NULL,
    PRIMARY KEY (hotel_id, origin_id, week)
) /* WITHOUT ROWID */;

-- When each hotel's price list last changed, by the server's clock.
CREATE TABLE price_lists (
    hotel_id  BIGINT PRIMARY KEY REFERENCES hotels ON DELETE CASCADE,
    stored_at BIGINT NOT NULL
);
CREATE INDEX price_lists_by_age ON price_lists (stored_at);

-- The hotels whose stays are being compared again, and how far that has got.
CREATE TABLE recomparisons (
    hotel_id   BIGINT PRIMARY KEY REFERENCES hotels ON DELETE CASCADE,
    reason     TEXT NOT NULL,
    read_since BIGINT NOT NULL,
    from_date  INTEGER NOT NULL
);
-- The rules on taxes and currencies have changed.
INSERT INTO recomparisons SELECT id, 'rules_changed', 0, 0 FROM hotels WHERE read_at > 0;

-- Evidence used to have its compared prices in euros only. This is the currency to complete it in, as it is read.
ALTER TABLE findings ADD COLUMN upgrade_currency TEXT NOT NULL DEFAULT '';
UPDATE findings SET upgrade_currency = (SELECT currency FROM hotels WHERE hotels.id = findings.hotel_id);
