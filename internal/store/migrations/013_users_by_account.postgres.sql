-- An address may be a user in several accounts, so that none learns of or blocks another's.
ALTER TABLE users DROP CONSTRAINT users_email_key;
CREATE UNIQUE INDEX one_user_in_account ON users (email, account_id);
