-- Each hotel's open cases in brief, for totals across hotels. The program fills it as it sums those cases up.
CREATE TABLE case_briefs (
    hotel_id BIGINT PRIMARY KEY REFERENCES hotels ON DELETE CASCADE,
    briefs   BYTEA NOT NULL
);
UPDATE cases SET summary = NULL WHERE open_findings > 0;

-- For listing the sellers. It is partial only so that SQLite takes it for no other query.
CREATE INDEX cases_by_seller ON cases (seller, hotel_id) WHERE seller <> '';
DROP INDEX cases_of_hotel;
CREATE INDEX cases_of_hotel ON cases (hotel_id, id);
