-- name: format_1_objects
-- All that a file of format 1 was made with, which did not yet have _schema_objects to say so.
WITH tracked (name) AS (
    SELECT value FROM json_each('["ops", "values", "uses", "regions", "blocks", "successors",
        "symbols", "units", "tolerated", "modified", "handles"]')
)
SELECT 'table', value FROM json_each('["ops", "values", "uses", "symbols", "regions", "blocks",
    "successors", "units", "_resources", "_resource_pieces", "_tolerated", "types", "_type_members",
    "_attributes", "_attribute_parts", "_attribute_sets", "_attribute_entries", "_symbol_refs",
    "_op_groups", "_op_info", "_operand_segments", "_loop_info", "_bound_info", "_head", "_sessions",
    "steps", "_imports", "_changes", "lineage", "_modified", "_handles", "_handle_lists", "_replays"]')
UNION ALL
SELECT 'table', '_old_' || name FROM tracked
UNION ALL
SELECT 'index', value FROM json_each('["_resource_pieces_by_resource", "_attributes_by_hash",
    "_symbol_refs_by_leaf", "_steps_by_last_op", "_steps_by_state", "_old_ops_by_id", "_ops_by_pre",
    "_ops_by_name", "_ops_by_block", "_ops_by_parent", "_ops_with_symbols", "_values_by_op",
    "_values_by_block", "_uses_by_value", "_symbols_by_name", "_regions_by_op", "_blocks_by_region",
    "_successors_by_block"]')
UNION ALL
SELECT 'view', value FROM json_each('["_every_op", "changes", "blame", "_titled_steps", "sessions",
    "handles", "vals", "attrs", "symbol_uses", "calls", "locations", "_constants", "_segment_starts",
    "_loop_inductions", "_loop_bounds", "_loop_dimensions", "loops", "loop_iter_args", "_op_effects",
    "_memref_users", "_divisors", "_names_without_effects", "operands", "functions", "enclosing"]')
UNION ALL
SELECT 'trigger', '_symbols_follow_' || value FROM json_each('["insert", "update", "delete"]')
UNION ALL
SELECT 'trigger', '_' || name || '_' || value
FROM tracked, json_each('["replaced", "inserted", "updated", "rekeyed", "deleted"]');

-- name: shaped_types
SELECT id
FROM types
WHERE rank > 0;

-- name: dialect_types
SELECT id
FROM types
WHERE text GLOB '*[!#]*';

-- name: type_spelt(text)
SELECT id
FROM types
WHERE text = :text;

-- name: respell_type(id, text, element, namesake)
UPDATE types
SET text = iif(:namesake, text, :text), _canonical = iif(:namesake, :text, NULL), element = :element
WHERE id = :id;

-- name: dialect_attributes
SELECT id
FROM _attributes
WHERE kind NOT IN ('string', 'elements') AND (instr(text, '!') OR instr(text, '#'));

-- name: respell_attribute(id, hash, text)
UPDATE _attributes
SET hash = :hash, text = :text
WHERE id = :id AND text <> :text;

-- name: sets_with_inner_symbols
WITH holders AS MATERIALIZED (
    SELECT id
    FROM _attributes
    WHERE kind NOT IN ('string', 'symbol') AND instr(text, '@')
)
SELECT DISTINCT attrs
FROM _attribute_entries
WHERE attribute IN holders;

-- name: compound_locations
-- All that may have several places.
SELECT id
FROM _attributes
WHERE kind = 'location' AND (instr(text, 'callsite(') OR instr(text, 'fused'));

-- name: reload_schema
PRAGMA writable_schema = RESET;
