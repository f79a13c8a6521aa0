CREATE TABLE signing_keys (
    account_id  BIGINT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    sealed_key  BYTEA NOT NULL,
    created_at  BIGINT NOT NULL,
    replaced_at BIGINT NOT NULL DEFAULT 0 -- when it took the place of an earlier key
);
INSERT INTO signing_keys (account_id, sealed_key, created_at)
SELECT id, signing_key, signing_key_at FROM accounts WHERE signing_key_at <> 0;
ALTER TABLE accounts DROP COLUMN signing_key;
ALTER TABLE accounts DROP COLUMN signing_key_at;

-- An address that an account sends mail to. Removing the user who has it deletes it, and all that goes to it.
CREATE TABLE addresses (
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    email      TEXT NOT NULL,
    PRIMARY KEY (account_id, email)
) /* WITHOUT ROWID */;

CREATE TABLE destinations (
    id            BIGINT PRIMARY KEY,
    account_id    BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    email         TEXT, -- of an e-mail destination
    kind          TEXT NOT NULL,
    settings      TEXT NOT NULL, -- JSON
    sealed_url    BYTEA,
    sealed_header BYTEA,
    -- A deleted destination keeps its row, without secrets, since a check in flight may still queue for it.
    deleted       BOOLEAN NOT NULL DEFAULT FALSE,
    FOREIGN KEY (account_id, email) REFERENCES addresses ON DELETE CASCADE
);
CREATE INDEX destinations_of_account ON destinations (account_id, id);
CREATE INDEX destinations_by_address ON destinations (account_id, email);

-- The open cases that a destination has heard of.
CREATE TABLE announced_cases (
    hotel_id       BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    case_id        BIGINT NOT NULL,
    destination_id BIGINT NOT NULL REFERENCES destinations ON DELETE CASCADE,
    told_gap       BIGINT NOT NULL, -- the widest that it was told, in millionths of a percent
    PRIMARY KEY (hotel_id, case_id, destination_id)
) /* WITHOUT ROWID */;

-- The outbox. While an attempt is in flight, started_at is set and its lease counts from then.
ALTER TABLE deliveries RENAME TO old_deliveries;
CREATE TABLE deliveries (
    id             BIGINT PRIMARY KEY,
    account_id     BIGINT NOT NULL,
    receiver_id    BIGINT NOT NULL, -- the destination or, for a hotel's webhook URL, the hotel
    hotel_id       BIGINT REFERENCES hotels ON DELETE CASCADE, -- NULL for the test of a destination
    destination_id BIGINT REFERENCES destinations ON DELETE CASCADE,
    finding_id     BIGINT,
    case_id        BIGINT,
    event          TEXT NOT NULL,
    created_at     BIGINT NOT NULL,
    status         TEXT NOT NULL DEFAULT 'pending',
    failure        TEXT NOT NULL DEFAULT '',
    attempts       INTEGER NOT NULL DEFAULT 0,
    retried_at     INTEGER NOT NULL DEFAULT 0, -- how many attempts there had been when the present series began
    due_at         BIGINT NOT NULL,            -- of a failure, the earliest that its receiver allows
    started_at     BIGINT NOT NULL DEFAULT 0,
    finished_at    BIGINT NOT NULL DEFAULT 0,
    failing_since  BIGINT NOT NULL DEFAULT 0,  -- when its three days of catching up began
    catch_up_at    BIGINT NOT NULL DEFAULT 0,  -- when a failure is retried by itself
    attempt_log    TEXT NOT NULL DEFAULT ''    -- a line of JSON for each attempt that has ended
);
INSERT INTO deliveries (
    id, account_id, receiver_id, hotel_id, finding_id, event, created_at,
    status, failure, attempts, retried_at, due_at, started_at, finished_at, attempt_log)
SELECT d.id, h.account_id, hotel_id, hotel_id, finding_id, event, d.created_at,
    status, failure, attempts, retried_at, due_at, started_at, finished_at, attempt_log
FROM old_deliveries d JOIN hotels h ON h.id = d.hotel_id;
DROP TABLE old_deliveries;

-- A delivery to a hotel's webhook URL that gets through is only ever in the first three.
CREATE UNIQUE INDEX one_delivery ON deliveries (finding_id, event, receiver_id);
CREATE INDEX deliveries_of_hotel ON deliveries (hotel_id, id);
CREATE INDEX pending_deliveries ON deliveries (receiver_id, due_at) WHERE status = 'pending';
CREATE INDEX failed_deliveries_of_hotel ON deliveries (hotel_id, id) WHERE status = 'failed';
CREATE INDEX failed_deliveries_of_account ON deliveries (account_id, id) WHERE status = 'failed';
CREATE INDEX deliveries_of_destination ON deliveries (destination_id, id) WHERE destination_id IS NOT NULL;
CREATE INDEX deliveries_of_case ON deliveries (case_id, receiver_id) WHERE case_id IS NOT NULL;
CREATE INDEX catch_ups_by_time ON deliveries (catch_up_at) WHERE catch_up_at > 0;
CREATE INDEX catch_ups_of_receiver ON deliveries (receiver_id) WHERE catch_up_at > 0;

-- When a receiver that has a pace may next be sent a request.
ALTER TABLE delivery_paces RENAME TO old_delivery_paces;
CREATE TABLE delivery_paces (
    receiver_id BIGINT PRIMARY KEY,
    next_at     BIGINT NOT NULL
);
INSERT INTO delivery_paces SELECT hotel_id, next_at FROM old_delivery_paces;
DROP TABLE old_delivery_paces;
