-- An address that wants no digest and no report from an account, whichever hotels it is added to.
CREATE TABLE unsubscribed (
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    email      TEXT NOT NULL,
    PRIMARY KEY (account_id, email)
) /* WITHOUT ROWID */;
INSERT INTO unsubscribed SELECT DISTINCT account_id, email FROM recipients WHERE unsubscribed_at <> 0;

-- An address that follows one hotel, or a selection. Rows of one address that are due together share a mail.
ALTER TABLE recipients RENAME TO old_recipients;
CREATE TABLE recipients (
    id          BIGINT PRIMARY KEY,
    account_id  BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    hotel_id    BIGINT REFERENCES hotels ON DELETE CASCADE,
    selection   TEXT NOT NULL DEFAULT '{}', -- JSON; of a recipient with no hotel
    email       TEXT NOT NULL,
    frequency   TEXT NOT NULL,
    weekday     TEXT NOT NULL,
    hour        INTEGER NOT NULL,
    timezone    TEXT NOT NULL, -- of the hour; it follows the hotel's
    added_at    BIGINT NOT NULL,
    due_at      BIGINT NOT NULL,
    retry_at    BIGINT NOT NULL DEFAULT 0, -- after the mail server has refused
    served_slot BIGINT NOT NULL DEFAULT 0, -- the scheduled time that the last mail stood for
    sent_at     BIGINT NOT NULL DEFAULT 0,
    last_error  TEXT NOT NULL DEFAULT '',
    FOREIGN KEY (account_id, email) REFERENCES addresses ON DELETE CASCADE
);
INSERT INTO addresses SELECT DISTINCT account_id, email FROM old_recipients;
INSERT INTO recipients (
    id, account_id, hotel_id, email, frequency, weekday, hour, timezone,
    added_at, due_at, retry_at, served_slot, sent_at, last_error)
SELECT id, account_id, hotel_id, email, frequency, weekday, hour, planned_in,
    added_at, due_at, held_until, served_slot, sent_at, last_error
FROM old_recipients;

-- The open findings of a hotel in a recipient's last digest, to tell new and worse from still open.
CREATE TABLE reported_findings (
    recipient_id BIGINT NOT NULL REFERENCES recipients ON DELETE CASCADE,
    hotel_id     BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    findings     BYTEA NOT NULL,
    PRIMARY KEY (recipient_id, hotel_id)
);
INSERT INTO reported_findings SELECT id, hotel_id, reported FROM old_recipients WHERE reported IS NOT NULL;
DROP TABLE old_recipients;

CREATE UNIQUE INDEX one_recipient ON recipients (hotel_id, email, (frequency = 'monthly'));
CREATE INDEX recipients_by_address ON recipients (account_id, email);
CREATE INDEX due_recipients ON recipients (due_at);
CREATE INDEX reported_findings_of_hotel ON reported_findings (hotel_id);

ALTER TABLE trouble_notices DROP COLUMN held_until;
