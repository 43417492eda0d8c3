# A file that is passed for MLIR by mistake gets a message that names what it is.
$ gzip -c examples/kernel.mlir > kernel.mlir.gz
$ irdb import k.db kernel.mlir.gz
kernel.mlir.gz:1:1: error: the file is compressed with gzip; unpack it, or pipe it in: zcat FILE | irdb ... -
[1]
$ irdb import k.db --pass-log kernel.mlir.gz
kernel.mlir.gz:1:1: error: the file is compressed with gzip; unpack it, or pipe it in: zcat FILE | irdb ... -
[1]
$ zcat kernel.mlir.gz | irdb import k.db -
$ irdb opt k.db
k.db:1:1: error: the file is a database, not text; 'irdb export DB' prints the IR of an irdb database
[1]
$ printf 'BC\xc0\xde\x35\x14' | irdb opt
<stdin>:1:1: error: the file is LLVM bitcode, not MLIR; 'mlir-translate --import-llvm' converts it
[1]
