# A fault in a description is located, and its line is quoted.
$ export IRDB_DIALECTS=.
$ show() { rm -f ./*.dialect; printf "$2" > "$1.dialect"; irdb dialect show "$1" > /dev/null; }
$ show toy 'dialect toy\r\nop a\r\n\ttraits comutative\r\n'
./toy.dialect:3:9: error: unknown trait or role 'comutative'; did you mean 'commutative'?
	traits comutative
	       ^
[1]
$ show toy 'dialect toy\nop a\n  feilds %%x\n'
./toy.dialect:3:3: error: unknown key 'feilds'; did you mean 'fields'?
  feilds %x
  ^
[1]
$ show toy 'dialect toy\nform binary\nop a\n  like binery\n'
./toy.dialect:4:8: error: unknown form 'binery'; did you mean 'binary'?
  like binery
       ^
[1]
$ show toy 'dialect toy\ntype pointer\nop a\n  fields t:!pionter\n'
./toy.dialect:4:13: error: unknown type 'pionter'; did you mean 'pointer'?
  fields t:!pionter
            ^
[1]
$ show toy 'dialect toy\nop a\n  fields %%lhs:i32\n  format $lsh attr-dict\n'
./toy.dialect:4:11: error: unknown field 'lsh'; did you mean 'lhs'?
  format $lsh attr-dict
          ^
[1]
$ show toy 'dialect tyo\n'
./toy.dialect:1:9: error: expected 'toy', after which the file is named
dialect tyo
        ^
[1]
$ show toy ''
./toy.dialect:1:1: error: expected 'dialect toy' or 'overlay toy'
[1]
$ show toy '\xff\xfed\0'
./toy.dialect:1:1: error: the file is UTF-16 or UTF-32, or is not text; save it as UTF-8
[1]
$ show toy 'dialect toy\n\0'
./toy.dialect:2:1: error: a description may not hold a NUL byte
[1]
$ show toy 'overlay toy\n  replaces\n'
./toy.dialect:2:3: error: an overlay replaces nothing; begin with 'dialect toy'
  replaces
  ^
[1]
$ show builtin 'dialect builtin\n  replaces\n'
./builtin.dialect:2:3: error: irdb itself is built on 'builtin', so it can't be replaced
  replaces
  ^
[1]

# What names itself, or goes on and on.
$ show toy 'dialect toy\nform f\n  like f\nop a\n  like f\n'
./toy.dialect:3:8: error: forms are like one another without end
  like f
       ^
[1]
$ show toy 'dialect toy\nconstraint c\n  is c\n'
./toy.dialect:3:6: error: a constraint may have at most 400 terms, and may not name itself
  is c
     ^
[1]
$ show toy "dialect toy\nop a\n  fields %%x\n  format $(printf 'qualified(%.0s' $(seq 200))" 2>&1 | head -1
./toy.dialect:4:29: error: one 'qualified' is enough
$ show toy "dialect toy\n$(printf 'op a\\n%.0s' $(seq 200))"
./toy.dialect:102:4: error: 'toy.a' may have at most 100 entries
op a
   ^
[1]
$ show toy "dialect toy\n$(for i in $(seq 200); do echo "op a$i\n  fields {r:toy.a$((i + 1))}"; done)"
./toy.dialect:102:4: error: entries may name one another at most 50 deep
op a51
   ^
[1]

# Built-in C keeps the fields and the format that it was written for.
$ show scf 'overlay scf\nop for\n  fields %%x\n'
./scf.dialect:3:3: error: an overlay can't change the fields of 'scf.for', on which built-in C relies; a whole description with 'replaces' can
  fields %x
  ^
[1]
$ show scf 'overlay scf\nop for\n  traits result_segments\n'
./scf.dialect:3:3: error: an overlay can't change the fields of 'scf.for', on which built-in C relies; a whole description with 'replaces' can
  traits result_segments
  ^
[1]
$ show arith 'overlay arith\nop constant\n  format attr-dict\n'
./arith.dialect:3:3: error: an overlay can't change the format of 'arith.constant', on which built-in C relies; a whole description with 'replaces' can
  format attr-dict
  ^
[1]
$ show toy 'dialect toy\nop a\n  fields\n  format custom<scf.For>() attr-dict\n'
./toy.dialect:4:21: error: 'For' is C that only built-in descriptions may use
  format custom<scf.For>() attr-dict
                    ^
[1]
$ show llvm 'overlay llvm\ntype ptr\n  parameters a:i32\n  format $a\n'
./llvm.dialect:2:9: error: an overlay can't change '!llvm.ptr', on which built-in C relies
type ptr
        ^
[1]

# Two whole descriptions in one folder.
$ show toy 'dialect toy\n'; cp toy.dialect toy.old.dialect; irdb dialect show toy
./toy.old.dialect:1:1: error: './toy.dialect' is a whole description of 'toy' too; to add to that, begin this one with 'overlay toy'
[1]

# An import changes nothing, even if the faulty entry is not that of its op; a list goes on.
$ show toy 'dialect toy\nop a\nop b\n  effects some\n' 2> /dev/null
[1]
$ echo '"toy.a"() : () -> ()' | irdb import a.db -; ls a.db
./toy.dialect:4:11: error: unknown effect 'some'
  effects some
          ^
ls: cannot access 'a.db': No such file or directory
[2]
$ irdb dialect list 2> /dev/null | grep -c '^vector'
1
