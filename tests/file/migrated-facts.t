# A file of format 1 gets the facts about its constants and maps, whether it is read or written.
$ gunzip -c "$ROOT/tests/file/formats/1-constants.db.gz" > k.db
$ irdb sql k.db --format csv 'SELECT trip_count FROM loops'
trip_count
4
$ irdb apply k.db -e '%loops = structured.match ops{["scf.for"]} in %root
>   apply_licm to %loops' > /dev/null
$ irdb sql k.db --format csv 'SELECT v.name FROM vals AS v JOIN ops AS o ON o.id = v.op JOIN loops AS l ON l.op = o.parent ORDER BY pre'
name
%unsafe
%risky
