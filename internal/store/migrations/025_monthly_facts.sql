-- What a report counts of a hotel's arrivals in one month. The program fills it as it starts.
CREATE TABLE monthly_facts (
    hotel_id BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    month    INTEGER NOT NULL, -- its first day
    tallies  BYTEA NOT NULL,
    PRIMARY KEY (hotel_id, month)
) /* WITHOUT ROWID */;

DROP INDEX stays_by_result;
DROP INDEX findings_by_night;
CREATE INDEX findings_by_night ON findings (hotel_id, stay_date);

-- These hold all that the pages of a group ask of every case, whose rows are large.
CREATE INDEX open_cases ON cases (
    hotel_id, id, seller, open_findings, confirmed, gap_pct, cause,
    night_count, currency, price_minor, price_eur_minor, follow_up
) WHERE open_findings > 0;
DROP INDEX cases_of_hotel;
CREATE INDEX cases_of_hotel ON cases (hotel_id, id, seller);
