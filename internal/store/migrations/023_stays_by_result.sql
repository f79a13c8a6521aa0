-- It holds all that a report asks of a period's stays, whose rows are large.
CREATE INDEX stays_by_result ON stays (hotel_id, result, stay_date, nights, occupancy, lost_to);
