-- An address that gets a hotel's digest. Rows of one account and address that are due together share a mail.
CREATE TABLE recipients (
    id              BIGINT PRIMARY KEY,
    hotel_id        BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    account_id      BIGINT NOT NULL,
    email           TEXT NOT NULL,
    frequency       TEXT NOT NULL,
    weekday         TEXT NOT NULL,
    hour            INTEGER NOT NULL,
    added_at        BIGINT NOT NULL,
    planned_in      TEXT NOT NULL, -- the time zone that due_at was worked out in
    due_at          BIGINT NOT NULL,
    held_until      BIGINT NOT NULL DEFAULT 0, -- the end of a node's lease, or of the wait after a failure
    served_slot     BIGINT NOT NULL DEFAULT 0, -- the scheduled time that the last digest stood for
    sent_at         BIGINT NOT NULL DEFAULT 0,
    last_error      TEXT NOT NULL DEFAULT '',
    unsubscribed_at BIGINT NOT NULL DEFAULT 0,
    reported        BYTEA, -- the open findings of the last digest, to tell new and worse from still open
    UNIQUE (hotel_id, email)
);
CREATE INDEX recipients_by_address ON recipients (account_id, email);
CREATE INDEX due_recipients ON recipients (due_at) WHERE unsubscribed_at = 0;
CREATE INDEX findings_by_closing ON findings (hotel_id, closed_at) WHERE closed_at > 0;

-- How many test digests an account has sent since a time.
CREATE TABLE digest_tests (
    account_id BIGINT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    since      BIGINT NOT NULL,
    sent       INTEGER NOT NULL
);

-- The troubles that an administrator has been told of, or is about to be.
CREATE TABLE trouble_notices (
    user_id    BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
    trouble    TEXT NOT NULL,
    seen_at    BIGINT NOT NULL,
    told_at    BIGINT NOT NULL DEFAULT 0,
    held_until BIGINT NOT NULL DEFAULT 0, -- none of the user's mail goes before this
    PRIMARY KEY (user_id, trouble)
) /* WITHOUT ROWID */;
