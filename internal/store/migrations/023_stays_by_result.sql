-- The case of the finding that a stay is lost to, or zero. A report takes the loss's likely cause from it.
ALTER TABLE stays ADD COLUMN lost_case BIGINT NOT NULL DEFAULT 0;
UPDATE stays SET lost_case = coalesce((
    SELECT max(case_id) FROM findings AS f
    WHERE f.hotel_id = stays.hotel_id AND f.stay_date = stays.stay_date
        AND f.occupancy = stays.occupancy AND f.nights = stays.nights AND f.seller = stays.lost_to), 0)
WHERE result = 'loss';

-- It holds all that a report asks of a period's stays, whose rows are large.
CREATE INDEX stays_by_result ON stays (hotel_id, result, stay_date, lost_to, lost_case);
