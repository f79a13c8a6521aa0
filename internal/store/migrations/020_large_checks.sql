-- A check that is too large for one transaction, until all of it is applied.
CREATE TABLE large_checks (
    id          BIGINT PRIMARY KEY,
    hotel_id    BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    started_at  BIGINT NOT NULL,
    is_complete BOOLEAN NOT NULL DEFAULT FALSE -- all its parts have been stored
);

CREATE TABLE large_check_parts (
    check_id BIGINT NOT NULL REFERENCES large_checks ON DELETE CASCADE,
    position INTEGER NOT NULL,
    hotel_id BIGINT NOT NULL,
    readings BYTEA NOT NULL, -- JSON, as the API takes it
    PRIMARY KEY (check_id, position)
);
