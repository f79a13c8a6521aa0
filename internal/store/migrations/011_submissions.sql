-- The portal's forms of the last few minutes, so that one that is sent twice is carried out once.
CREATE TABLE submissions (
    hash    BYTEA PRIMARY KEY,
    sent_at BIGINT NOT NULL,
    answer  BYTEA -- sealed; NULL while the form is being carried out
);
CREATE INDEX submissions_by_age ON submissions (sent_at);
