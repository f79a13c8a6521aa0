-- A check rewrites all the stays on a page. With room for the new rows beside the old ones, PostgreSQL leaves
-- the index alone, and takes the old rows away without a vacuum.
ALTER TABLE stays SET (fillfactor = 45);
