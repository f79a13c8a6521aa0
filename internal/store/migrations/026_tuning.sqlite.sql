-- Without statistics, SQLite takes every index to find ten rows of a hotel, and may walk years of closed findings
-- or cases where another index has only the open ones. These figures are made up, to rank the indexes. They stand
-- for all of an index's rows, then those that share its first column, its first two, and so on.
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('findings', 'one_open_finding', '100000 40 1 1 1 1'),
    ('findings', 'findings_of_hotel', '1000000 100 1'),
    ('findings', 'findings_by_night', '1000000 200 10'),
    ('cases', 'open_cases', '100000 2 1 1 1 1 1 1 1 1 1 1 1'),
    ('cases', 'live_cases', '100000 5 1');
ANALYZE sqlite_schema;
