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
    role       TEXT NOT NULL,
    password   TEXT NOT NULL DEFAULT '', -- hashed; empty until the user chooses one
    invited    BOOLEAN NOT NULL DEFAULT FALSE -- and has not yet accepted
);
CREATE INDEX users_of_account ON users (account_id, id);

CREATE TABLE sessions (
    hash       BYTEA PRIMARY KEY,
    user_id    BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_of_user ON sessions (user_id);

-- One-time links on which a user chooses a password.
CREATE TABLE links (
    hash       BYTEA PRIMARY KEY,
    user_id    BIGINT REFERENCES users ON DELETE CASCADE, -- NULL for the link that creates the first user
    expires_at BIGINT NOT NULL
);

-- Recent tries at signing in, by a hash of who tried.
CREATE TABLE tries (
    hash       BYTEA PRIMARY KEY,
    tries      INTEGER NOT NULL,
    expires_at BIGINT NOT NULL
);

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
