-- What ops mean. The files of sql/dialect/ fill these tables, and fill them again on the first
-- write by an irdb whose files differ. They are stored so that the views need no extension.

-- Ops that mean the same to irdb, as the files list them. The last file makes the other rows.
CREATE TABLE _op_groups (
    dialect TEXT NOT NULL, -- the prefix of their names
    names TEXT NOT NULL,   -- the rest of each name, with white space between them
    traits TEXT NOT NULL,  -- as in _op_info
    effects TEXT,          -- as in _op_info
    speculation TEXT,      -- as in _op_info
    segments TEXT          -- the names of their groups of operands, with a space between them
);

-- The ops that irdb knows. Any other may have any effect, may be a terminator or a symbol table,
-- and may have graph regions.
CREATE TABLE _op_info (
    name TEXT PRIMARY KEY, -- the op's full name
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
    PRIMARY KEY (name, segment)
) WITHOUT ROWID;

-- The loop interface. The entry block of a loop takes an induction variable for each dimension,
-- and then an argument for each init. A bound comes from a segment, from an attribute (an integer,
-- a list or an affine map), or from a list whose dynamic entries are in the segment.
CREATE TABLE _loop_info (
    name TEXT PRIMARY KEY,       -- the op's full name
    lower_segment TEXT,          -- the operands that are lower bounds
    upper_segment TEXT,          -- the operands that are upper bounds
    step_segment TEXT,           -- the operands that are steps
    init_segment TEXT,           -- the operands that are inits, which come last
    lower_attribute TEXT,        -- the attribute that has the lower bounds
    upper_attribute TEXT,        -- the attribute that has the upper bounds
    step_attribute TEXT,         -- the attribute that has the steps
    unsigned_attribute TEXT,     -- the attribute whose presence makes the bounds unsigned
    yield_region INTEGER,        -- the region whose terminator gives the next iteration's arguments
    has_results INTEGER NOT NULL -- 1 if its results are the last values of those arguments
) WITHOUT ROWID;

-- The same, with a row for each kind of bound that a loop has.
CREATE TABLE _bound_info (
    name TEXT NOT NULL,      -- the op's full name
    role TEXT NOT NULL,      -- 'lower', 'upper' or 'step'
    segment TEXT,            -- as in _loop_info
    attribute TEXT,          -- as in _loop_info
    unsigned_attribute TEXT, -- as in _loop_info
    PRIMARY KEY (name, role)
) WITHOUT ROWID;
