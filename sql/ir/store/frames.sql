-- name: next_stack
SELECT coalesce(max(stack), 0) + 1
FROM _frames;

-- name: add_frame(stack, depth, file, line, col)
INSERT OR IGNORE INTO _frames (stack, depth, file, line, col)
VALUES (:stack, :depth, :file, :line, :col);

-- name: set_stack(id, stack)
UPDATE _attributes
SET stack = :stack
WHERE id = :id;
