-- The proportions of typical IR, so that the planner of any client knows that an op name selects
-- far more rows than an id does, and no import has to run ANALYZE. Without noskipscan, a range of
-- `pre` would be looked up once for every op name.
-- The tables are said to be far larger than the million rows that SQLite assumes of a temp table.
-- Otherwise it would scan all of one, to build a Bloom filter, when a handle is joined with it.
-- Each size is in whole millions, which tells it from one that a user's ANALYZE has measured.
ANALYZE sqlite_schema;
DELETE FROM sqlite_stat1 WHERE tbl IN (SELECT name FROM _schema_objects WHERE type = 'table');
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('ops', '_ops_by_pre', '100000000 1'),
    ('ops', '_ops_by_name', '100000000 10000 1 noskipscan'),
    ('ops', '_ops_by_block', '100000000 10 1'),
    ('ops', '_ops_by_parent', '100000000 10'),
    ('ops', '_ops_with_symbols', '4000000 3'),
    ('values', '_values_by_op', '90000000 1 1'),
    ('values', '_values_by_block', '15000000 2 1'),
    ('values', NULL, '105000000'),
    ('uses', 'uses', '170000000 2 1'),
    ('uses', '_uses_by_value', '170000000 2'),
    ('symbols', '_symbols_by_name', '4000000 1 1'),
    ('regions', '_regions_by_op', '10000000 1 1'),
    ('blocks', '_blocks_by_region', '10000000 1 1');
ANALYZE sqlite_schema;
