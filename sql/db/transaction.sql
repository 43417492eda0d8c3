-- name: begin
BEGIN IMMEDIATE;

-- name: commit
COMMIT;

-- name: savepoint
SAVEPOINT irdb;

-- name: release
RELEASE irdb;

-- name: rollback_to
ROLLBACK TO irdb;
RELEASE irdb;
