-- An account's OpenID Connect provider.
CREATE TABLE sign_ons (
    account_id    BIGINT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    issuer        TEXT NOT NULL,
    client_id     TEXT NOT NULL,
    client_secret BYTEA NOT NULL, -- sealed
    required      BOOLEAN NOT NULL
);

-- The provider's id of the user, from their first sign-in through it.
ALTER TABLE users ADD COLUMN subject TEXT NOT NULL DEFAULT '';
