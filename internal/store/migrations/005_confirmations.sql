-- What a user saw on the hotel's page and the seller's.
CREATE TABLE confirmations (
    id         BIGINT PRIMARY KEY,
    hotel_id   BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    finding_id BIGINT NOT NULL REFERENCES findings ON DELETE CASCADE,
    at         BIGINT NOT NULL,
    author     TEXT NOT NULL,
    seen       TEXT NOT NULL
);
CREATE INDEX confirmations_of_finding ON confirmations (finding_id);
CREATE INDEX confirmations_of_hotel ON confirmations (hotel_id, at);

CREATE TABLE screenshots (
    id              BIGINT PRIMARY KEY,
    confirmation_id BIGINT NOT NULL REFERENCES confirmations ON DELETE CASCADE,
    media_type      TEXT NOT NULL,
    image           BYTEA NOT NULL
);
CREATE INDEX screenshots_of_confirmation ON screenshots (confirmation_id);

-- Lets the overview count what is new without reading what is not.
CREATE INDEX open_findings_by_age ON findings (hotel_id, detected_at) WHERE status = 'open';
