-- name: add_file(real_path, path, name, size)
INSERT OR IGNORE INTO files (real_path, path, name, size) VALUES (:real_path, :path, :name, :size);

-- name: take_file
-- Large files of ops go first, as they include most of the others.
UPDATE files
SET is_waiting = FALSE
WHERE rowid = (SELECT rowid
               FROM files
               WHERE is_waiting AND NOT is_included
               ORDER BY name GLOB '*Ops.td' DESC, size DESC, path
               LIMIT 1)
RETURNING path;

-- name: op_count
SELECT count(*) FROM seen WHERE kind = 'Op';

-- name: note_included(real_path)
UPDATE files SET is_included = TRUE WHERE real_path = :real_path;

-- name: note_failure(path, failure)
UPDATE files SET failure = :failure WHERE path = :path;

-- name: likeliest_failure
-- A missing include goes first, and then the failure that most files have.
SELECT min(path), failure,
       iif(failure LIKE 'could not find include file ''%''',
           trim(substr(failure, instr(failure, '''')), ''''), NULL) AS lacking
FROM files
WHERE failure IS NOT NULL
GROUP BY failure
ORDER BY lacking IS NULL, count(*) DESC
LIMIT 1;
