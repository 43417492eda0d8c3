-- The indexes of the IR tables. A large first import drops them, and runs this file afterwards.

CREATE INDEX IF NOT EXISTS _ops_by_pre ON ops (pre);
CREATE INDEX IF NOT EXISTS _ops_by_name ON ops (name, pre);
CREATE INDEX IF NOT EXISTS _ops_by_block ON ops (block, pre);
CREATE INDEX IF NOT EXISTS _ops_by_parent ON ops (parent);
CREATE INDEX IF NOT EXISTS _ops_with_symbols ON ops (_attrs) WHERE _attrs < 0;
CREATE INDEX IF NOT EXISTS _values_by_op ON "values" (op, idx) WHERE op IS NOT NULL;
CREATE INDEX IF NOT EXISTS _values_by_block ON "values" (block, idx) WHERE block IS NOT NULL;
CREATE INDEX IF NOT EXISTS _uses_by_value ON uses (value);
CREATE INDEX IF NOT EXISTS _symbols_by_name ON symbols (name, scope);
CREATE INDEX IF NOT EXISTS _regions_by_op ON regions (op, idx);
CREATE INDEX IF NOT EXISTS _blocks_by_region ON blocks (region, idx);
CREATE INDEX IF NOT EXISTS _successors_by_block ON successors (block);
