-- An address may be a user in several accounts, so that none learns of or blocks another's.
-- SQLite drops a constraint only with its table.
CREATE TABLE new_users (
    id         BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    email      TEXT NOT NULL,
    role       TEXT NOT NULL,
    password   TEXT NOT NULL DEFAULT '',
    invited    BOOLEAN NOT NULL DEFAULT FALSE,
    selection  TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO new_users SELECT id, account_id, email, role, password, invited, selection FROM users;
DROP TABLE users;
ALTER TABLE new_users RENAME TO users;

CREATE INDEX users_of_account ON users (account_id, id);
CREATE UNIQUE INDEX one_user_in_account ON users (email, account_id);
