-- What ops mean. The files of sql/dialect/ fill these tables, and fill them again on the first
-- write by an irdb whose files differ. They are stored so that the views need no extension.

-- The ops that irdb knows. Any other may have any effect, may be a terminator or a symbol table,
-- and may have graph regions.
CREATE TABLE _op_info (
    name TEXT PRIMARY KEY, -- the op's full name
    traits TEXT NOT NULL,  -- words with spaces between them, read by the columns below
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
    is_yield INTEGER AS (instr(' ' || traits || ' ', ' yield ') > 0) STORED
                           -- such a yield
) WITHOUT ROWID;
