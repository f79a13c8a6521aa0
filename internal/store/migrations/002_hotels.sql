CREATE TABLE hotels (
    id              BIGINT PRIMARY KEY,
    account_id      BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name            TEXT NOT NULL,
    currency        TEXT NOT NULL,
    timezone        TEXT NOT NULL,
    revision        BIGINT NOT NULL DEFAULT 0, -- counts the times that it was locked
    -- Kept by each check, so that an overview of many hotels counts nothing.
    read_at         BIGINT NOT NULL DEFAULT 0,
    open_confirmed  INTEGER NOT NULL DEFAULT 0,
    open_seen_twice INTEGER NOT NULL DEFAULT 0,
    open_seen_once  INTEGER NOT NULL DEFAULT 0,
    -- JSON, NULL until first set.
    alert_rule      TEXT,
    webhook_url     BYTEA, -- sealed: its path or query may hold the receiver's token
    rooms           TEXT,
    rate_plans      TEXT,
    taxes           TEXT
);
CREATE INDEX hotels_of_account ON hotels (account_id, id);

CREATE TABLE own_rates (
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    day        INTEGER NOT NULL,
    currency   TEXT NOT NULL,
    rate       TEXT NOT NULL,
    PRIMARY KEY (account_id, day, currency)
) /* WITHOUT ROWID */;

CREATE TABLE published_rates (
    currency TEXT NOT NULL,
    day      INTEGER NOT NULL,
    rate     TEXT NOT NULL,
    PRIMARY KEY (currency, day)
) /* WITHOUT ROWID */;
