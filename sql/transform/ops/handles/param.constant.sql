-- @op transform.param.constant
-- @summary A param that holds one attribute.
-- @result param param
-- @attribute value text
-- @matcher

INSERT INTO {param} (id)
VALUES (:value);
