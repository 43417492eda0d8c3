-- name: nominate(uses, blocks, places, signatures)
INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT c0, c1
FROM _rows(:uses);

INSERT OR IGNORE INTO _suspect_blocks (block)
SELECT c0
FROM _rows(:blocks);

INSERT OR IGNORE INTO _suspect_places (op)
SELECT c0
FROM _rows(:places);

INSERT OR IGNORE INTO _suspect_signatures (op)
SELECT c0
FROM _rows(:signatures);
