-- Times are Unix milliseconds and dates are days since 1970; zero means none.

CREATE TABLE installation (
    processes BIGINT NOT NULL, -- counts starts; each process makes ids under its own number
    key_proof BYTEA            -- sealed with the secret key, to tell a wrong one at start-up
);
INSERT INTO installation (processes) VALUES (0);

CREATE TABLE accounts (
    id             BIGINT PRIMARY KEY,
    name           TEXT NOT NULL,
    signing_key    BYTEA, -- sealed
    signing_key_at BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE users (
    id         BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    email      TEXT NOT NULL UNIQUE,
    role       TEXT NOT NULL
);
CREATE INDEX users_of_account ON users (account_id, id);

CREATE TABLE api_tokens (
    id          BIGINT PRIMARY KEY,
    user_id     BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
    hash        BYTEA NOT NULL UNIQUE,
    name        TEXT NOT NULL,
    checks_only BOOLEAN NOT NULL,
    created_at  BIGINT NOT NULL
);
CREATE INDEX api_tokens_of_user ON api_tokens (user_id, id);

CREATE TABLE audit_log (
    id         BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    at         BIGINT NOT NULL,
    actor      TEXT NOT NULL,
    action     TEXT NOT NULL,
    detail     TEXT NOT NULL
);
CREATE INDEX audit_log_of_account ON audit_log (account_id, id);
