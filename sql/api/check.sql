-- name: damage
PRAGMA main.integrity_check;
