# A type or an attribute that fits its description has one spelling.
$ spell() { for text; do echo "\"a.b\"() {x = $text} : () -> ()" | irdb opt - | sed -n 's/.*{x = \(.*\)} : .*/\1/p'; done; }
$ spell '!llvm.ptr<0>' '!llvm<ptr< 3 >>' '!llvm.array<4xf32>' '!llvm.func<!llvm.void(!llvm.ptr<0>,...)>'
!llvm.ptr
!llvm.ptr<3>
!llvm.array<4 x f32>
!llvm.func<void (ptr, ...)>
$ spell 'vector<2x!llvm.ptr<0>>' '!llvm.struct<"s",packed(i8,struct<"s">)>' '!transform.op< "a.b" >'
vector<2x!llvm.ptr>
!llvm.struct<"s", packed (i8, struct<"s">)>
!transform.op<"a.b">
$ spell '#llvm.dereferenceable<mayBeNull=false,bytes=4>' '#llvm<dso_local_equivalent   @f>'
#llvm.dereferenceable<bytes = 4>
#llvm<dso_local_equivalent @f>
$ spell '#llvm.blockaddress<tag = #llvm.blocktag<id = 0x10>, function = @f>'
#llvm.blockaddress<function = @f, tag = <id = 16>>

# One that doesn't fit stays as written: it has another parameter, lacks one, or has one twice.
$ spell '!llvm.ptr<i8,  1>' '#llvm.dereferenceable<bytes=4, new=1>' '#llvm.blockaddress<function=@f>'
!llvm.ptr<i8,  1>
#llvm.dereferenceable<bytes=4, new=1>
#llvm.blockaddress<function=@f>
$ spell '#llvm.blocktag<id=1, id=2>' '#llvm.blocktag<id=-1>' '!llvm.array<2 x  vec<4 x  ptr>>' '!llvm.ptr<~>'
#llvm.blocktag<id=1, id=2>
#llvm.blocktag<id=-1>
!llvm.array<2 x vec<4 x  ptr>>
!llvm.ptr<~>

# Aliases have the names that MLIR gives them. Those in a text with no description keep their own.
$ cat > aliases.mlir <<'EOF'
> #mine = #llvm.di_file<"a.c" in "">
> #width = 32 : i32
> "a.b"() {x = #llvm.di_label<scope = #mine, file = <"b.c" in "">>, y = !llvm.array<1 x !toy.int<#width>>,
>          z = #llvm.di_file<"c.c" in "", checksum = 1>} : () -> ()
> EOF
$ irdb import aliases.db aliases.mlir > /dev/null; irdb export aliases.db
#width = 32 : i32
#di_file = #llvm.di_file<"a.c" in "">
#di_file1 = #llvm.di_file<"b.c" in "">
#di_file2 = #llvm.di_file<"c.c" in "", checksum = 1>
#di_label = #llvm.di_label<scope = #di_file, file = #di_file1>
module {
  "a.b"() {x = #di_label, y = !llvm.array<1 x !toy.int<#width>>, z = #di_file2} : () -> ()
}

# Symbols inside any dialect's attribute or type are uses, and need not resolve.
$ cat > symbols.mlir <<'EOF'
> func.func private @kept() { return }
> func.func private @"in a type"() { return }
> func.func private @dead() { return }
> module @inner { func.func private @deep() { return } }
> "a.b"() {a = [#toy.hook<@kept, "@dead", @gone, @1, @"\q">], b = !toy.ref<@"in a type">, c = #toy<x @inner::@deep>} : () -> ()
> EOF
$ irdb import k.db symbols.mlir > /dev/null; irdb check k.db
ok
$ irdb sql k.db --format csv 'SELECT attr, target, symbol IS NOT NULL AS resolves FROM symbol_uses ORDER BY 1, 2'
attr,target,resolves
a,gone,0
a,kept,1
b,in a type,1
c,deep,1
$ irdb query k.db dead-functions --format csv | cut -d, -f2
function
dead

# A format 1 file has `!llvm.ptr<0>` as well as `!llvm.ptr`, and no row for the symbol in `#toy.hook<@on_exit>`.
$ gunzip -c "$ROOT/tests/file/formats/1-spellings.db.gz" > old.db
$ facts() { irdb check old.db; irdb sql old.db --format tsv "SELECT (SELECT count(*) FROM vals WHERE type = '!llvm.ptr'),
>   (SELECT text FROM attrs WHERE name = 'file'), (SELECT group_concat(target) FROM symbol_uses)" | tail -1 | tr '\t' ' '; }
$ facts
ok
3 #llvm.di_file<"a" in "b"> on_exit
$ irdb undo old.db; irdb redo old.db; facts
undid steps 2-3
redid steps 2-3
ok
3 #llvm.di_file<"a" in "b"> on_exit
$ for type in '!llvm.ptr<0>' '!llvm.ptr'; do
>   irdb apply old.db -e "%p = structured.match filter_result_type = $type in %root" | grep -o 'holds.*'
> done
holds 2 ops
holds 2 ops
