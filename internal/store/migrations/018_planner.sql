ALTER TABLE check_runs ADD COLUMN nights INTEGER NOT NULL DEFAULT 1;

-- What reads have shown the planner: minimum stays, own prices and the price calendar.
ALTER TABLE schedules ADD COLUMN learnt BYTEA;

-- Which hotel at a provider a link has named. Its id marks the readings, so that they can be taken back if that
-- was the wrong hotel. It outlasts the link, which may be removed before the right one is made.
CREATE TABLE link_origins (
    hotel_id    BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    id          BIGINT NOT NULL,
    source      TEXT NOT NULL,
    provider    TEXT NOT NULL,
    reference   TEXT NOT NULL, -- JSON
    name        TEXT NOT NULL,
    wrong       BOOLEAN NOT NULL DEFAULT FALSE, -- until its readings are gone, and the row with them
    PRIMARY KEY (hotel_id, id)
) /* WITHOUT ROWID */;

-- No other id is this small.
ALTER TABLE source_links ADD COLUMN origin_id BIGINT NOT NULL DEFAULT 0;
UPDATE source_links SET origin_id = CASE source WHEN 'google' THEN 1 WHEN 'booking_engine' THEN 2 ELSE 3 END;
INSERT INTO link_origins (hotel_id, id, source, provider, reference, name)
SELECT hotel_id, origin_id, source, provider, reference, name FROM source_links;
