-- Sets :names to the ops, of those in :ops if it is given, that have :interface. It is NULL if
-- there is no :interface.
-- @input interface, ops
-- @output names

-- @let
SELECT iif(:interface IS NULL, NULL, json_group_array(name)) AS names
FROM op_traits
WHERE trait = CASE :interface WHEN 0 THEN 'structured' WHEN 1 THEN 'tileable' WHEN 2 THEN 'loop' END
  AND (:ops IS NULL OR name IN (SELECT value FROM json_each(:ops)));
