-- The payload IR of the current session. Names that begin with _ are private, and may change.
-- AUTOINCREMENT keeps a committed id from ever being used again.

-- Operations.
CREATE TABLE ops (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- stays the same for the op's whole life
    name TEXT NOT NULL,                   -- with its dialect, such as 'arith.addi'
    parent INTEGER,                       -- the op around it; NULL for a unit's root
    block INTEGER,                        -- the block that it is in; NULL for a unit's root
    pre INTEGER NOT NULL,                 -- where it begins: ORDER BY pre is text order
    post INTEGER NOT NULL,                -- where it ends: ORDER BY post is MLIR's walk order
    _attrs INTEGER NOT NULL DEFAULT 0,    -- its row in _attribute_sets; 0 for none
    _location INTEGER,                    -- in _attributes: a file name or a whole location
    _line INTEGER,                        -- the line in that file
    _col INTEGER                          -- the column in that line
);

-- SSA values: the results of ops and the arguments of blocks.
CREATE TABLE "values" (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- stays the same for the value's whole life
    op INTEGER,                           -- the op whose result it is; NULL for a block argument
    block INTEGER,                        -- the block whose argument it is; NULL for a result
    idx INTEGER NOT NULL,                 -- which result or argument, from 0
    type INTEGER,                         -- its row in types; NULL if the text does not settle it
    _name TEXT,                           -- its name in the source, without the %
    _location INTEGER,                    -- of a block argument, as in ops
    _line INTEGER,                        -- as in ops
    _col INTEGER,                         -- as in ops
    CONSTRAINT "a value has either an op or a block" CHECK ((op IS NULL) <> (block IS NULL))
);

-- Operands.
CREATE TABLE uses (
    op INTEGER NOT NULL,    -- the op that has the operand
    idx INTEGER NOT NULL,   -- which operand, from 0
    value INTEGER NOT NULL, -- the value that it uses
    PRIMARY KEY (op, idx)
) WITHOUT ROWID;

-- Ops that have a sym_name. The rows follow that attribute, and updating one updates it.
CREATE TABLE symbols (
    op INTEGER PRIMARY KEY,  -- the op that defines the symbol
    scope INTEGER,           -- the symbol-table op that holds it
    name TEXT NOT NULL,      -- without the @
    visibility TEXT NOT NULL -- 'public', 'private' or 'nested'
);

-- The regions of ops.
CREATE TABLE regions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- stays the same for the region's whole life
    op INTEGER NOT NULL,                  -- the op that has it
    idx INTEGER NOT NULL                  -- which region of the op, from 0
);

-- The blocks of regions.
CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- stays the same for the block's whole life
    region INTEGER NOT NULL,              -- the region that it is in
    idx INTEGER NOT NULL                  -- which block of the region; 0 is the entry
);

-- Where terminators branch to.
CREATE TABLE successors (
    op INTEGER NOT NULL,    -- the terminator
    idx INTEGER NOT NULL,   -- which successor, from 0
    block INTEGER NOT NULL, -- the block that it branches to
    PRIMARY KEY (op, idx)
) WITHOUT ROWID;

-- What was imported: one row for each file, or for each chunk of a split file.
CREATE TABLE units (
    name TEXT NOT NULL,      -- the file's name as it was given
    root INTEGER PRIMARY KEY -- its outermost op, a builtin.module
);

-- The entries of each unit's {-# ... #-} section. Rows are only ever added.
CREATE TABLE _resources (
    id INTEGER PRIMARY KEY, -- gives the order of the entries
    root INTEGER NOT NULL,  -- the unit
    section TEXT NOT NULL,  -- 'dialect_resources', 'external_resources', or 'spellings' for aliases
    owner TEXT NOT NULL,    -- the dialect or the external group
    key TEXT NOT NULL,      -- the entry's name
    UNIQUE (root, section, owner, key)
);

-- The values of resources, in pieces, as weights can be larger than SQLite's largest string.
CREATE TABLE _resource_pieces (
    id INTEGER PRIMARY KEY,    -- gives the order of the pieces
    resource INTEGER NOT NULL, -- its row in _resources
    text TEXT NOT NULL         -- this piece of the value, as written
);
CREATE INDEX _resource_pieces_by_resource ON _resource_pieces (resource);

-- Violations that came in with the IR. A write may leave these, but may add no other.
CREATE TABLE _tolerated (
    op INTEGER NOT NULL, -- the op at fault
    rule TEXT NOT NULL,  -- the name of a file in sql/ir/verify/rules/
    PRIMARY KEY (op, rule)
) WITHOUT ROWID;
