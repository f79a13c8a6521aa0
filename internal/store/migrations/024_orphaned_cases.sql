-- Removing a user clears owner_id behind the case's back. This tells that it did, so that a poll reports the change.
ALTER TABLE cases ADD COLUMN was_owned BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE cases SET was_owned = TRUE WHERE owner_id IS NOT NULL;
CREATE INDEX orphaned_cases ON cases (hotel_id) WHERE was_owned AND owner_id IS NULL;
