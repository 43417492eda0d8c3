-- name: record_replay(step, root_type, consumes_root, new_root, was_silenced, symbols)
INSERT INTO _replays (step, root_type, consumes_root, new_root, was_silenced, symbols)
VALUES (:step, :root_type, :consumes_root, :new_root, :was_silenced, :symbols);

-- name: holds_only(op)
SELECT count(*) = 1 AND min(id) = :op
FROM {handle};

-- name: record_typed(step, text)
INSERT INTO _replay_notes (step, typed)
VALUES (:step, :text);
