-- The catalog, for each dialect that the IR uses or has used. The rows are made from the dialects'
-- descriptions, and made again by the first write after one has changed. They are stored so that
-- the views need no extension.

-- The dialects that have rows in the tables below.
CREATE TABLE _dialects (
    name TEXT PRIMARY KEY, -- the prefix of its ops' names
    source TEXT NOT NULL,  -- 'built-in', or where its description came from
    hash INTEGER NOT NULL  -- of the built-in descriptions of the irdb that made the rows
) WITHOUT ROWID;

-- The added descriptions that the IR needs. They are used in place of any that are installed.
CREATE TABLE _descriptions (
    dialect TEXT NOT NULL, -- its row in _dialects
    idx INTEGER NOT NULL,  -- the order in which they are laid, from 0
    path TEXT NOT NULL,    -- the file that it came from; it is only ever shown
    text TEXT NOT NULL,    -- all of that file
    PRIMARY KEY (dialect, idx)
);

-- The traits and roles of ops.
CREATE TABLE _op_traits (
    name TEXT NOT NULL,  -- the op's full name
    trait TEXT NOT NULL, -- as descriptions spell it
    PRIMARY KEY (name, trait)
) WITHOUT ROWID;

-- The ops that irdb knows. The columns from is_terminator to needs_memref are traits: 1 or 0, or
-- NULL if the op is known in part and may have the trait, as one that has no row here may.
CREATE TABLE _op_info (
    name TEXT PRIMARY KEY,       -- the op's full name
    dialect TEXT NOT NULL,       -- its row in _dialects
    summary TEXT NOT NULL,       -- what it does, or ''
    effects TEXT,                -- on memory, apart from those of its regions, as descriptions spell
                                 -- them; NULL if MLIR may know more than irdb
    speculation TEXT NOT NULL,   -- whether it may run where it would not have: 'always', 'never', or
                                 -- a condition that the view _op_effects spells out
    is_partial INTEGER NOT NULL, -- 1 if it may have traits that its description leaves out
    is_terminator INTEGER,       -- ends a block
    is_isolated INTEGER,         -- its regions may not use values from outside it
    is_symbol_table INTEGER,     -- the symbols directly in it have distinct names
    is_graph INTEGER,            -- in its regions a use may come before the definition
    is_open_ended INTEGER,       -- its blocks need no terminator
    is_function INTEGER,         -- is a symbol with a type, and a body that takes its inputs
    is_call INTEGER,             -- calls a function
    is_loose INTEGER,            -- as either of those, it need not match the function's type
    is_return INTEGER,           -- its operands are the results of the function around it
    is_yielded_to INTEGER,       -- its results are the operands of the yield that ends each block
    is_yield INTEGER,            -- such a yield
    is_constant INTEGER,         -- its result is an attribute
    is_commutative INTEGER,      -- the order of its operands doesn't matter
    is_recursive INTEGER,        -- the ops in its regions add to its effects, and limit its speculation
    needs_memref INTEGER,        -- it has its effects only if an operand is a memref
    function_type TEXT,          -- of a function: the attribute that is its type
    callee TEXT,                 -- of a call: the attribute that names the function
    constant_value TEXT          -- of a constant: the attribute that is its result
) WITHOUT ROWID;

-- The fields into which an op's operands fall. The lists among them have their sizes in
-- operandSegmentSizes, or else share equally what the single operands leave.
CREATE TABLE _operand_segments (
    name TEXT NOT NULL,            -- the op's full name
    segment TEXT NOT NULL,         -- the field's name
    idx INTEGER NOT NULL,          -- which field, from 0
    arity TEXT NOT NULL,           -- how many operands it has: 'one', 'optional' or 'any'
    lists_before INTEGER NOT NULL, -- how many earlier fields are not 'one'
    equal_lists INTEGER,           -- how many fields are not; NULL with operandSegmentSizes
    fields INTEGER NOT NULL,       -- how many fields there are in all
    PRIMARY KEY (name, segment)
) WITHOUT ROWID;

-- The ops with the role `loop`. The entry block of a loop takes an induction variable for each
-- dimension, and its last arguments start as the last operands, which are the inits.
CREATE TABLE _loop_info (
    name TEXT PRIMARY KEY,        -- the op's full name
    dimensions INTEGER,           -- 0 or 1; NULL for as many as there are arguments with no init
    init_operand INTEGER,         -- the first operand that may be an init, if that is fixed
    init_segment TEXT,            -- or else the field that has the inits
    yield_region INTEGER,         -- the region whose terminator gives the next iteration's arguments
    has_results INTEGER NOT NULL, -- 1 if its last results are the final values of those arguments
    is_inclusive INTEGER NOT NULL -- 1 if the induction variable may reach the upper bound
) WITHOUT ROWID;

-- Each kind of bound that a loop has. It comes from operands, from an attribute (an integer, a list
-- or an affine map), or from a list whose dynamic entries are the operands.
CREATE TABLE _bound_info (
    name TEXT NOT NULL,      -- the op's full name
    role TEXT NOT NULL,      -- 'lower', 'upper' or 'step'
    operand INTEGER,         -- the first operand that is such a bound, if that is fixed
    segment TEXT,            -- or else the field that has them
    attribute TEXT,          -- the attribute that has them
    unsigned_attribute TEXT, -- the attribute whose presence makes them unsigned
    PRIMARY KEY (name, role)
) WITHOUT ROWID;
