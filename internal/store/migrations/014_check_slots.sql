-- A hotel is checked by the job of its slot, of which River runs one at a time. That takes the place of a lease.
UPDATE schedules SET due_at = 0 WHERE lease_until > 0;
DROP INDEX schedules_leased;
ALTER TABLE schedules DROP COLUMN lease;
ALTER TABLE schedules DROP COLUMN lease_until;

ALTER TABLE schedules ADD COLUMN slot INTEGER NOT NULL DEFAULT 0;
UPDATE schedules SET slot = numbered.place % 8
FROM (
    SELECT hotel_id, row_number() OVER (PARTITION BY account_id ORDER BY hotel_id) - 1 AS place FROM schedules
) AS numbered
WHERE numbered.hotel_id = schedules.hotel_id;

-- Counts the changes that made the hotel due, so that a job does not put off a change that it has not seen.
ALTER TABLE schedules ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;

ALTER TABLE provider_keys RENAME COLUMN deal_at TO allocate_at;
