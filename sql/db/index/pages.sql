-- name: is_plain_file
SELECT journal_mode <> 'wal'
   AND auto_vacuum = 0
   AND encoding = 'UTF-8'
   AND page_size BETWEEN 4096 AND 32768
   AND NOT EXISTS (SELECT 1 FROM main.sqlite_schema WHERE lower(name) GLOB '_page_holder*')
FROM pragma_journal_mode, pragma_auto_vacuum, pragma_encoding, pragma_page_size;

-- name: create_scratch
CREATE TABLE main._page_holder (zeros BLOB);

-- name: describe_scratch
SELECT page_size, rootpage
FROM pragma_page_size, main.sqlite_schema
WHERE name = '_page_holder';

-- name: allocate(bytes)
INSERT OR FAIL INTO main._page_holder (zeros)
VALUES (zeroblob(:bytes));

-- name: has_scratch_row
SELECT EXISTS (SELECT 1 FROM main._page_holder);

-- name: declare_index(name, table, definition, root)
INSERT INTO main.sqlite_schema (type, name, tbl_name, rootpage, sql)
VALUES ('index', :name, :table, :root, :definition);

-- name: replace_table(name, root)
-- Its old root goes to the scratch table, to be freed with that.
INSERT INTO main.sqlite_schema (type, name, tbl_name, rootpage, sql)
SELECT 'index', '_page_holder_index', '_page_holder', rootpage,
       'CREATE INDEX _page_holder_index ON _page_holder (zeros)'
FROM main.sqlite_schema
WHERE type = 'table' AND name = :name;

UPDATE main.sqlite_schema
SET rootpage = :root
WHERE type = 'table' AND name = :name;

-- name: reload_schema
PRAGMA writable_schema = RESET;
SELECT 1 FROM main.sqlite_schema LIMIT 1;

-- name: drop_scratch
-- It comes last, so that other connections, and a rollback, know that the schema has changed.
DROP TABLE main._page_holder;
