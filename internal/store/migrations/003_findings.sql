-- Each stay's current reads and what else the rules remember of it.
CREATE TABLE stays (
    hotel_id  BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    stay_date INTEGER NOT NULL,
    occupancy INTEGER NOT NULL,
    read_at   BIGINT NOT NULL,
    state     BYTEA NOT NULL,
    PRIMARY KEY (hotel_id, stay_date, occupancy)
);

-- The reads that one check brought for one week of nights. A row a reading would be most of all writing.
CREATE TABLE history (
    id       BIGINT PRIMARY KEY,
    hotel_id BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    week     INTEGER NOT NULL,
    reads    BYTEA NOT NULL
);
CREATE INDEX history_of_week ON history (hotel_id, week, id);

CREATE TABLE cases (
    id              BIGINT PRIMARY KEY,
    hotel_id        BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    seller          TEXT NOT NULL,
    gap_pct         BIGINT NOT NULL, -- millionths of a percent
    gap_cents       BIGINT NOT NULL,
    opened_at       BIGINT NOT NULL,
    open_findings   INTEGER NOT NULL,
    dismissed_until INTEGER NOT NULL DEFAULT 0,
    dismissed_at    BIGINT NOT NULL DEFAULT 0,
    dismissed_by    TEXT NOT NULL DEFAULT '',
    dismiss_reason  TEXT NOT NULL DEFAULT ''
);
CREATE INDEX cases_of_hotel ON cases (hotel_id, id);
CREATE INDEX live_cases ON cases (hotel_id, id) WHERE open_findings > 0 OR dismissed_until > 0;

CREATE TABLE findings (
    id          BIGINT PRIMARY KEY,
    hotel_id    BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    stay_date   INTEGER NOT NULL,
    occupancy   INTEGER NOT NULL,
    seller      TEXT NOT NULL,
    detected_at BIGINT NOT NULL,
    status      TEXT NOT NULL,
    case_id     BIGINT NOT NULL,
    -- Copies from the latest evidence, to filter and sort by.
    trust       INTEGER NOT NULL,
    gap_pct     BIGINT NOT NULL,
    gap_cents   BIGINT NOT NULL,
    read_at     BIGINT NOT NULL,
    alerted     BOOLEAN NOT NULL,
    was_under   BOOLEAN NOT NULL,
    closed_at   BIGINT NOT NULL,
    closed_by   TEXT NOT NULL,
    reason      TEXT NOT NULL,
    evidence    BYTEA NOT NULL
);
CREATE INDEX findings_of_hotel ON findings (hotel_id, id);
CREATE UNIQUE INDEX one_open_finding ON findings (hotel_id, stay_date, occupancy, seller) WHERE status = 'open';
