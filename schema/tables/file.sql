-- What irdb has made in this file. Everything else is the user's, and irdb never drops it.
CREATE TABLE _schema_objects (
    type TEXT NOT NULL, -- 'table', 'index', 'view' or 'trigger'
    name TEXT NOT NULL, -- as in sqlite_schema
    PRIMARY KEY (type, name)
) WITHOUT ROWID;
