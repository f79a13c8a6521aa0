-- A finding is about a stay of any length.
ALTER TABLE findings ADD COLUMN nights INTEGER NOT NULL DEFAULT 1;
DROP INDEX one_open_finding;
CREATE UNIQUE INDEX one_open_finding ON findings (hotel_id, stay_date, occupancy, nights, seller) WHERE status = 'open';

-- When the undercut began and ended, by the times of the readings. Of older findings, only the checks' are known.
ALTER TABLE findings ADD COLUMN first_seen_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE findings ADD COLUMN ended_at BIGINT NOT NULL DEFAULT 0;
UPDATE findings SET first_seen_at = detected_at, ended_at = closed_at;

ALTER TABLE findings DROP COLUMN gap_cents;
DROP INDEX dismissed_findings;
DROP INDEX fixed_findings;
DROP INDEX open_findings_by_age;
CREATE INDEX findings_of_case ON findings (case_id, status, stay_date);
-- It holds all that a report asks of a period's findings.
CREATE INDEX findings_by_night
    ON findings (hotel_id, stay_date, occupancy, nights, seller, case_id, status, first_seen_at, ended_at);

-- A finding that opened and closed within one check had no case. Each gets its own.
INSERT INTO cases (id, hotel_id, seller, gap_pct, gap_cents, opened_at, open_findings)
    SELECT id, hotel_id, seller, gap_pct, 0, detected_at, 0 FROM findings WHERE case_id = 0;
UPDATE findings SET case_id = id WHERE case_id = 0;
UPDATE cases SET dismissed_by = '', dismiss_reason = '' WHERE dismissed_until = 0;

-- What a case's findings add up to, written with them. It is NULL until the program has summed up an older case.
ALTER TABLE cases ADD COLUMN summary BYTEA;
ALTER TABLE cases RENAME COLUMN gap_pct TO opening_gap_pct;
ALTER TABLE cases RENAME COLUMN gap_cents TO opening_gap_minor;
-- Copies from the summary, to filter and sort by.
ALTER TABLE cases ADD COLUMN cause TEXT NOT NULL DEFAULT 'unknown';
ALTER TABLE cases ADD COLUMN gap_pct BIGINT NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN seen_twice INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN seen_once INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN night_count INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN currency TEXT NOT NULL DEFAULT '';
ALTER TABLE cases ADD COLUMN price_minor BIGINT NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN price_eur_minor BIGINT NOT NULL DEFAULT 0;
CREATE INDEX cases_to_sum_up ON cases (hotel_id) WHERE summary IS NULL;

-- A hotel's own figures for what an undercut by one seller costs it.
CREATE TABLE seller_costs (
    hotel_id      BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    seller        TEXT NOT NULL,
    commission    BIGINT NOT NULL, -- millionths of a percent
    lost_bookings BIGINT NOT NULL, -- hundredths of a booking, on each undercut night
    PRIMARY KEY (hotel_id, seller)
);

-- The order of changes, for those who poll. A change resets its row's number to zero, and a poll numbers those rows.
ALTER TABLE findings ADD COLUMN change_number BIGINT NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN change_number BIGINT NOT NULL DEFAULT 0;
-- These are partial so that the planner takes them for no other query of a hotel's rows.
CREATE INDEX unnumbered_findings ON findings (hotel_id) WHERE change_number = 0;
CREATE INDEX unnumbered_cases ON cases (hotel_id) WHERE change_number = 0;
CREATE INDEX findings_by_change ON findings (hotel_id, change_number) WHERE change_number <> 0;
CREATE INDEX cases_by_change ON cases (hotel_id, change_number) WHERE change_number <> 0;

CREATE TABLE change_counters (
    account_id  BIGINT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    last_number BIGINT NOT NULL
);
