-- Types and attributes. Each is stored once, in its canonical spelling, and never changes, so
-- equal things have equal ids and the history has no need to track these tables.

-- Every type that has been in the IR.
CREATE TABLE types (
    id INTEGER PRIMARY KEY,    -- what "values".type refers to
    text TEXT NOT NULL UNIQUE, -- as MLIR prints it, with aliases expanded
    kind TEXT NOT NULL,        -- 'integer', 'index', 'float', 'none', 'complex', 'tuple',
                               -- 'function', 'vector', 'tensor', 'memref' or 'dialect'
    rank INTEGER,              -- of a ranked vector, tensor or memref
    element TEXT,              -- the element type of a vector, tensor, memref or complex
    width INTEGER,             -- in bits: of an integer, index or float, or else of the element
    size INTEGER,              -- the number of elements, if the shape is static
    _canonical TEXT            -- if a format 1 file had two spellings of the type: the other's text
);

-- The dimensions of ranked vectors, tensors and memrefs.
CREATE TABLE dims (
    type INTEGER NOT NULL, -- its row in types
    idx INTEGER NOT NULL,  -- which dimension, from 0
    size INTEGER,          -- NULL if it is dynamic, or scalable as in vector<[4]xf32>
    PRIMARY KEY (type, idx)
) WITHOUT ROWID;

-- The inputs and results of function types.
CREATE TABLE _type_members (
    type INTEGER NOT NULL,      -- the function type
    is_result INTEGER NOT NULL, -- 0 for an input
    idx INTEGER NOT NULL,       -- which input or result, from 0
    member INTEGER NOT NULL,    -- its type
    PRIMARY KEY (type, is_result, idx)
) WITHOUT ROWID;

-- Attribute values, locations, and the file names of locations.
CREATE TABLE _attributes (
    id INTEGER PRIMARY KEY, -- what the other tables refer to
    hash INTEGER NOT NULL,  -- of the text, which can be too large to index
    kind TEXT NOT NULL,     -- 'integer', 'string', 'affine_map', ...: see src/ir/store/intern.c
    type INTEGER,           -- its type; for a type attribute, its value
    value,                  -- an integer, float or string as SQL has it; a location's file
    text TEXT NOT NULL,     -- as MLIR prints it, with aliases expanded
    stack INTEGER           -- in _frames, if it is a location with several places
);
CREATE INDEX _attributes_by_hash ON _attributes (hash);
-- Those that may hide an alias, which an export looks through without reading the rest.
CREATE INDEX _attributes_with_syntax ON _attributes (kind) WHERE kind NOT IN ('string', 'location');

-- The places of locations, but for the first, which an op's own row has. Locations that differ only
-- in that one mostly share a stack.
CREATE TABLE _frames (
    stack INTEGER NOT NULL, -- what _attributes.stack refers to
    depth INTEGER NOT NULL, -- as in frames
    file NOT NULL,          -- as in frames
    line INTEGER NOT NULL,  -- as in frames
    col INTEGER NOT NULL,   -- as in frames
    PRIMARY KEY (stack, depth, line, col, file)
) WITHOUT ROWID;

-- The parts of those attributes that SQL has to look into.
CREATE TABLE _attribute_parts (
    attribute INTEGER NOT NULL, -- a short array of integers, an affine map or a symbol
    idx INTEGER NOT NULL,       -- which element, result or name of the path, from 0
    value,                      -- the element; the result if it is constant; the name
    PRIMARY KEY (attribute, idx)
) WITHOUT ROWID;

-- Dense elements that are all one number, or are at most 100 integers of up to 64 bits.
CREATE TABLE _dense_facts (
    attribute INTEGER PRIMARY KEY, -- its row in _attributes
    splat,                         -- the integer or float that they all are; NULL if they differ
    least INTEGER,                 -- of integers, as they are printed, with true as 1
    greatest INTEGER,              -- the same
    has_zero INTEGER               -- of integers: 1 if any is 0
);

-- Integers whose type has 65 to 960 bits, in two's complement: each is the sum of its weight * limb.
CREATE TABLE _limbs (
    attribute INTEGER NOT NULL, -- its row in _attributes
    weight REAL NOT NULL,       -- a power of 2
    limb INTEGER NOT NULL,      -- 16 bits; or -1, above the type's width, if the number is negative
    PRIMARY KEY (attribute, weight)
) WITHOUT ROWID;

-- The affine maps and integer sets that divide, or take a remainder, by anything but a positive
-- constant.
CREATE TABLE _risky_maps (
    attribute INTEGER PRIMARY KEY -- its row in _attributes
);

-- All the attributes of an op, together. Most ops share theirs with many others.
CREATE TABLE _attribute_sets (
    id INTEGER PRIMARY KEY, -- negative if the set defines or refers to a symbol, so that a small
                            -- partial index and cheap triggers can pick out those ops
    key TEXT NOT NULL UNIQUE, -- the entries, spelt out for finding an equal set
    symbol_name TEXT,       -- the value of sym_name
    visibility TEXT         -- the value of sym_visibility, or 'public', if it has a sym_name
);

-- The members of those sets.
CREATE TABLE _attribute_entries (
    attrs INTEGER NOT NULL,       -- the set
    name TEXT NOT NULL,           -- '' for properties that are not a dictionary of attributes, and
                                  -- if not a property, for the template of an op held as written
    is_property INTEGER NOT NULL, -- 1 if generic form shows it in <{...}>
    attribute INTEGER NOT NULL,   -- the value
    PRIMARY KEY (attrs, name, is_property)
) WITHOUT ROWID;
CREATE INDEX _templates ON _attribute_entries (attrs) WHERE name = '' AND is_property = 0;

-- The symbol references in those sets, at any depth, and inside any dialect's types and attributes.
-- A set that format 1 made may have the latter although its id is positive.
CREATE TABLE _symbol_refs (
    attrs INTEGER NOT NULL,     -- the set
    name TEXT NOT NULL,         -- the entry that holds the reference
    reference INTEGER NOT NULL, -- the symbol attribute
    root TEXT NOT NULL,         -- the first name of its path
    leaf TEXT NOT NULL,         -- the last name of its path
    length INTEGER NOT NULL,    -- the number of names in its path
    PRIMARY KEY (attrs, name, reference)
) WITHOUT ROWID;
CREATE INDEX _symbol_refs_by_leaf ON _symbol_refs (leaf);
