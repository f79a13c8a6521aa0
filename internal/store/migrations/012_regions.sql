CREATE TABLE regions (
    id         BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name       TEXT NOT NULL
);
CREATE INDEX regions_of_account ON regions (account_id);

CREATE TABLE region_hotels (
    region_id BIGINT NOT NULL REFERENCES regions ON DELETE CASCADE,
    hotel_id  BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    PRIMARY KEY (region_id, hotel_id)
) /* WITHOUT ROWID */;
CREATE INDEX regions_of_hotel ON region_hotels (hotel_id);

-- The regions and hotels that each reaches, as JSON. An empty object is all.
ALTER TABLE users ADD COLUMN selection TEXT NOT NULL DEFAULT '{}';
ALTER TABLE api_tokens ADD COLUMN selection TEXT NOT NULL DEFAULT '{}';

-- No reference, since an entry outlasts its hotel.
ALTER TABLE audit_log ADD COLUMN hotel_id BIGINT NOT NULL DEFAULT 0;
