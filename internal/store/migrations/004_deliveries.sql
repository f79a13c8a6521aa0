-- The outbox. While an attempt is in flight, started_at is set and its lease counts from then.
CREATE TABLE deliveries (
    id          BIGINT PRIMARY KEY,
    hotel_id    BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    finding_id  BIGINT, -- NULL for a test event; a finding is deleted only with its hotel
    event       TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    status      TEXT NOT NULL DEFAULT 'pending',
    failure     TEXT NOT NULL DEFAULT '',
    attempts    INTEGER NOT NULL DEFAULT 0,
    retried_at  INTEGER NOT NULL DEFAULT 0, -- how many attempts there had been at the last Retry
    due_at      BIGINT NOT NULL,
    started_at  BIGINT NOT NULL DEFAULT 0,
    finished_at BIGINT NOT NULL DEFAULT 0,
    attempt_log TEXT NOT NULL DEFAULT ''    -- a line of JSON for each attempt that has ended
);
CREATE UNIQUE INDEX one_delivery ON deliveries (finding_id, event);
CREATE INDEX deliveries_of_hotel ON deliveries (hotel_id, id);
CREATE INDEX pending_deliveries ON deliveries (hotel_id, due_at) WHERE status = 'pending';
CREATE INDEX failed_deliveries ON deliveries (hotel_id, id) WHERE status = 'failed';

-- When a hotel that limits its events a minute may next be sent one.
CREATE TABLE delivery_paces (
    hotel_id BIGINT PRIMARY KEY REFERENCES hotels ON DELETE CASCADE,
    next_at  BIGINT NOT NULL
);
