-- The catalog, for each dialect that the IR uses or has used. The rows are made from the dialects'
-- descriptions, and made again by the first write after one has changed. They are stored so that
-- the views need no extension.

-- The dialects that have rows in the tables below.
CREATE TABLE _dialects (
    name TEXT PRIMARY KEY, -- the prefix of its ops' names
    source TEXT NOT NULL,  -- 'built-in', or where its description came from
    hash INTEGER NOT NULL  -- of the description that the rows were made from
) WITHOUT ROWID;

-- The traits and roles of ops.
CREATE TABLE _op_traits (
    name TEXT NOT NULL,  -- the op's full name
    trait TEXT NOT NULL, -- as descriptions spell it
    PRIMARY KEY (name, trait)
) WITHOUT ROWID;

-- The ops that irdb knows. Any other may have any effect, may be a terminator or a symbol table,
-- and may have graph regions.
CREATE TABLE _op_info (
    name TEXT PRIMARY KEY, -- the op's full name
    dialect TEXT NOT NULL, -- its row in _dialects
    summary TEXT NOT NULL, -- what it does, or ''
    traits TEXT NOT NULL,  -- words with spaces between them, read by the columns below
    effects TEXT,          -- on memory, apart from those of its regions: 'none', 'read',
                           -- 'allocate' (its result), 'copy' (allocates its result and writes to
                           -- that), 'free', 'write', or 'any' if MLIR doesn't say. NULL if MLIR may
                           -- know more than irdb
    speculation TEXT,      -- whether it may run where it would not have: 'always', 'never', or a
                           -- condition that the view _op_effects spells out
    is_terminator INTEGER AS (instr(' ' || traits || ' ', ' terminator ') > 0) STORED,
                           -- ends a block
    is_isolated INTEGER AS (instr(' ' || traits || ' ', ' isolated ') > 0) STORED,
                           -- its regions may not use values from outside it
    is_symbol_table INTEGER AS (instr(' ' || traits || ' ', ' symbol_table ') > 0) STORED,
                           -- the symbols directly in it have distinct names
    is_graph INTEGER AS (instr(' ' || traits || ' ', ' graph ') > 0) STORED,
                           -- in its regions a use may come before the definition
    is_open_ended INTEGER AS (instr(' ' || traits || ' ', ' no_terminator ') > 0) STORED,
                           -- its blocks need no terminator
    is_function INTEGER AS (instr(' ' || traits || ' ', ' function ') > 0) STORED,
                           -- has a function_type, and a body that takes its inputs
    is_call INTEGER AS (instr(' ' || traits || ' ', ' call ') > 0) STORED,
                           -- calls the function named by its callee attribute
    is_return INTEGER AS (instr(' ' || traits || ' ', ' return ') > 0) STORED,
                           -- its operands are the results of the function around it
    is_yielded_to INTEGER AS (instr(' ' || traits || ' ', ' yielded_to ') > 0) STORED,
                           -- its results are the operands of the yield that ends each block
    is_yield INTEGER AS (instr(' ' || traits || ' ', ' yield ') > 0) STORED,
                           -- such a yield
    is_constant INTEGER AS (instr(' ' || traits || ' ', ' constant ') > 0),
                           -- its result is its value attribute
    is_commutative INTEGER AS (instr(' ' || traits || ' ', ' commutative ') > 0),
                           -- the order of its operands doesn't matter
    is_recursive INTEGER AS (instr(' ' || traits || ' ', ' recursive ') > 0),
                           -- the ops in its regions add to its effects, and limit its speculation
    needs_memref INTEGER AS (instr(' ' || traits || ' ', ' on_memrefs ') > 0)
                           -- it has its effects only if an operand is a memref
) WITHOUT ROWID;

-- The groups into which an op's operands fall. Their sizes are in its operandSegmentSizes; without
-- that attribute, each but the last is one operand.
CREATE TABLE _operand_segments (
    name TEXT NOT NULL,    -- the op's full name
    segment TEXT NOT NULL, -- the group's name in MLIR
    idx INTEGER NOT NULL,  -- which group, from 0
    arity TEXT NOT NULL,   -- how many operands it has: 'one', 'optional' or 'any'
    PRIMARY KEY (name, segment)
) WITHOUT ROWID;

-- The loop interface. The entry block of a loop takes an induction variable for each dimension,
-- and then an argument for each init. A bound comes from a segment, from an attribute (an integer,
-- a list or an affine map), or from a list whose dynamic entries are in the segment.
CREATE TABLE _loop_info (
    name TEXT PRIMARY KEY,       -- the op's full name
    init_segment TEXT,           -- the operands that are inits, which come last
    yield_region INTEGER,        -- the region whose terminator gives the next iteration's arguments
    has_results INTEGER NOT NULL -- 1 if its results are the last values of those arguments
) WITHOUT ROWID;

-- Each kind of bound that a loop has.
CREATE TABLE _bound_info (
    name TEXT NOT NULL,      -- the op's full name
    role TEXT NOT NULL,      -- 'lower', 'upper' or 'step'
    segment TEXT,            -- the operands that are such bounds
    attribute TEXT,          -- the attribute that has them
    unsigned_attribute TEXT, -- the attribute whose presence makes them unsigned
    PRIMARY KEY (name, role)
) WITHOUT ROWID;
