-- name: add_float_splat(attribute, value)
INSERT INTO _dense_facts (attribute, splat)
VALUES (:attribute, :value);

-- name: add_integer_range(attribute, least, greatest, has_zero)
INSERT INTO _dense_facts (attribute, splat, least, greatest, has_zero)
VALUES (:attribute, iif(:least = :greatest, :least, NULL), :least, :greatest, :has_zero);

-- name: add_limb(attribute, weight, limb)
INSERT INTO _limbs (attribute, weight, limb)
VALUES (:attribute, :weight, :limb);

-- name: add_risky_map(attribute)
INSERT INTO _risky_maps (attribute)
VALUES (:attribute);

-- name: attributes_with_facts
-- All that may have any, and whether each is of elements.
SELECT id, kind = 'elements'
FROM _attributes AS a
WHERE kind IN ('elements', 'affine_map', 'integer_set')
   OR kind = 'integer' AND (SELECT width FROM types WHERE id = a.type) > 64;
