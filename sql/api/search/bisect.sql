-- name: flips(flips)
SELECT s.id AS step, s.name, flip.value AS holds
FROM json_each(:flips) AS flip
CROSS JOIN steps AS s ON s.id = CAST(flip.key AS INTEGER)
ORDER BY s.id;
