-- @op transform.tune.knob
-- @summary A param that holds the selected one of its options. `apply -p` and `tune` select one.
-- @result result param
-- @attribute name string
-- @attribute options text
-- @attribute selected text optional

-- In an array, an i64 or an f64 is written without its type.
-- @verify
SELECT 'provided `selected` attribute is not an element of `options` array of attributes' AS message
FROM (SELECT ', ' || substr(:options, 2, length(:options) - 2) || ', ' AS elements)
WHERE :options GLOB '[[]*'
  AND NOT instr(elements, ', ' || :selected || ', ')
  AND NOT (:selected GLOB '* : [if]64'
           AND instr(elements, ', ' || substr(:selected, 1, length(:selected) - 6) || ', '));

-- @fail definite
SELECT 'non-deterministic choice "' || :name || '" is only resolved through providing a `selected` '
       || 'attr; give one with -p ' || :name || '=VALUE, or try each with `irdb tune`' AS message
WHERE :selected IS NULL;

INSERT INTO {result} (id)
VALUES (:selected);
