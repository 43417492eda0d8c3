-- name: nominate(uses, places, ops)
INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT c0, c1
FROM _rows(:uses);

INSERT OR IGNORE INTO _suspect_places (op)
SELECT c0
FROM _rows(:places);

INSERT OR IGNORE INTO _suspect_ops (op)
SELECT c0
FROM _rows(:ops);
