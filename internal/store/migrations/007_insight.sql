-- Each stay's standing, written with its state, so that a report compares nothing.
ALTER TABLE stays ADD COLUMN result TEXT NOT NULL DEFAULT '';
ALTER TABLE stays ADD COLUMN why TEXT NOT NULL DEFAULT '';
ALTER TABLE stays ADD COLUMN lost_to TEXT NOT NULL DEFAULT '';
ALTER TABLE stays ADD COLUMN leaks INTEGER NOT NULL DEFAULT 0; -- a bit for each kind

-- The standings of a hotel's coming stays, as its last change of each day left them.
CREATE TABLE scores (
    hotel_id     BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    day          INTEGER NOT NULL,
    win          INTEGER NOT NULL,
    meet         INTEGER NOT NULL,
    loss         INTEGER NOT NULL,
    not_compared INTEGER NOT NULL,
    read_at      BIGINT NOT NULL, -- the hotel's newest reading by then
    PRIMARY KEY (hotel_id, day)
) /* WITHOUT ROWID */;

ALTER TABLE cases ADD COLUMN owner_id BIGINT REFERENCES users ON DELETE SET NULL;
ALTER TABLE cases ADD COLUMN follow_up INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN test_booking TEXT NOT NULL DEFAULT '';
CREATE INDEX cases_of_owner ON cases (owner_id) WHERE owner_id IS NOT NULL;

CREATE TABLE case_notes (
    id         BIGINT PRIMARY KEY,
    case_id    BIGINT NOT NULL REFERENCES cases ON DELETE CASCADE,
    author     TEXT NOT NULL,
    written_at BIGINT NOT NULL,
    body       TEXT NOT NULL
);
CREATE INDEX notes_of_case ON case_notes (case_id, id);

CREATE INDEX dismissed_findings ON findings (hotel_id, stay_date) WHERE status = 'dismissed';
CREATE INDEX fixed_findings ON findings (hotel_id, closed_at, detected_at, seller) WHERE status = 'fixed';
