CREATE TABLE provider_keys (
    account_id   BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    provider     TEXT NOT NULL,
    version      BIGINT NOT NULL, -- new with each key, so that an old one's failure pauses nothing
    credentials  BYTEA NOT NULL,  -- sealed
    saved_at     BIGINT NOT NULL,
    budget       INTEGER NOT NULL,
    paused_for   TEXT NOT NULL DEFAULT '',
    paused_at    BIGINT NOT NULL DEFAULT 0,
    paused_until BIGINT NOT NULL DEFAULT 0,
    -- What is left of the budget is dealt out among the hotels each day, and after each change.
    deal_at      BIGINT NOT NULL DEFAULT 0,
    needed       INTEGER NOT NULL DEFAULT 0,
    projected    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (account_id, provider)
);
CREATE INDEX provider_keys_to_deal ON provider_keys (deal_at);

-- Apart from the keys, so that removing one and entering it again forgets nothing.
CREATE TABLE provider_spend (
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    provider   TEXT NOT NULL,
    month      INTEGER NOT NULL, -- its first day
    used       INTEGER NOT NULL,
    PRIMARY KEY (account_id, provider, month)
) /* WITHOUT ROWID */;

CREATE TABLE source_links (
    hotel_id       BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    source         TEXT NOT NULL,
    account_id     BIGINT NOT NULL,
    provider       TEXT NOT NULL,
    reference      TEXT NOT NULL, -- JSON
    name           TEXT NOT NULL,
    linked_at      BIGINT NOT NULL,
    share          INTEGER NOT NULL DEFAULT 0, -- of a whole month's budget
    allowance      INTEGER NOT NULL DEFAULT 0, -- reads left this month
    failures       INTEGER NOT NULL DEFAULT 0, -- in a row
    last_failure   TEXT NOT NULL DEFAULT '',
    rest_until     BIGINT NOT NULL DEFAULT 0,
    without_direct INTEGER NOT NULL DEFAULT 0, -- replies in a row that lacked the hotel's own price
    PRIMARY KEY (hotel_id, source),
    FOREIGN KEY (account_id, provider) REFERENCES provider_keys ON DELETE CASCADE
);
CREATE INDEX source_links_of_key ON source_links (account_id, provider);

CREATE TABLE schedules (
    hotel_id    BIGINT PRIMARY KEY REFERENCES hotels ON DELETE CASCADE,
    account_id  BIGINT NOT NULL,
    plan        TEXT NOT NULL, -- JSON
    due_at      BIGINT NOT NULL,
    lease       BIGINT NOT NULL DEFAULT 0, -- names the turn that may work on the hotel
    lease_until BIGINT NOT NULL DEFAULT 0,
    memory      BYTEA
);
CREATE INDEX schedules_due ON schedules (due_at);
CREATE INDEX schedules_due_of_account ON schedules (account_id, due_at);
CREATE INDEX schedules_leased ON schedules (account_id, lease_until) WHERE lease_until > 0;

CREATE TABLE check_runs (
    id         BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL,
    hotel_id   BIGINT NOT NULL REFERENCES hotels ON DELETE CASCADE,
    stay_date  INTEGER NOT NULL,
    occupancy  INTEGER NOT NULL,
    reason     TEXT NOT NULL,
    status     TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    ended_at   BIGINT NOT NULL,
    progress   TEXT NOT NULL -- JSON
);
CREATE INDEX check_runs_of_hotel ON check_runs (hotel_id, id);
CREATE INDEX check_runs_of_account ON check_runs (account_id, id);
CREATE INDEX check_runs_by_age ON check_runs (created_at);
CREATE INDEX failed_check_runs_of_hotel ON check_runs (hotel_id, id) WHERE status = 'failed';
CREATE INDEX failed_check_runs_of_account ON check_runs (account_id, id) WHERE status = 'failed';
CREATE INDEX unfinished_check_runs ON check_runs (hotel_id, ended_at, id) WHERE ended_at = 0;

-- Days on which an account's comparisons lacked an exchange rate.
CREATE TABLE awaited_rates (
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    currency   TEXT NOT NULL,
    day        INTEGER NOT NULL,
    retry_at   BIGINT NOT NULL,
    PRIMARY KEY (account_id, currency, day)
) /* WITHOUT ROWID */;
