-- The moment of the latest request, made or reserved, with each key whose rate limit all nodes share.
CREATE TABLE provider_rate_limits (
    key_hash    TEXT PRIMARY KEY,
    reserved_at BIGINT NOT NULL
);
