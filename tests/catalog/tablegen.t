# Descriptions from .td files.
$ export IRDB_DIALECTS=added/dialects; cp -r "$ROOT/tests/catalog/tablegen" td
$ echo 'def Crumb : Op<Oven, "crumb">;' > td/fragment.td
$ irdb dialect add td
dialect  ops  exact  held  note
oven      11      7     4
written to added/dialects
skipped 1 file that does not load alone:
  td/fragment.td: Couldn't find class 'Op'
$ cat added/dialects/oven.dialect
// Made by `irdb dialect add`, which replaces this file. An overlay beside it is kept.
dialect oven
  summary Bread

enum Extras
  flags none fan steam
  separator "|"
  quoted
  integer i32

enum HeatAttr
  cases low high=5
  attribute #oven.heat<...>

type loaf
  parameters grams:i64 flour:type
  format `<` $grams `,` $flour `>`

type tin

op bake
  fields %tin:!oven.tin<...> heat:HeatAttr=low extras:Extras %timer? -> %loaf:!oven.loaf<...>
  format $tin `with` $extras (`at` $heat^)? (`until` custom<Held>($timer, type($timer))^)? attr-dict
      `:` type($tin) `->` type($loaf)
  effects write

op cool
  // Held as written: custom<ArrowTypes> is C++.
  fields -> %racks*

op done
  fields
  format attr-dict
  traits terminator

op follow
  // Held as written: its syntax is C++.
  fields recipe:flat_symbol
  traits loose_signature
  role call callee=recipe

op mix
  summary Mixes two doughs
  fields %lhs:$result&float %rhs:$result&float turns:i32=3 -> %result:float
  format $lhs `,` $rhs attr-dict `:` type($result)
  traits pure

op pantry
  fields sym_visibility:string? sym_name:symbol_name
  format custom<SymbolVisibility>($sym_visibility) $sym_name attr-dict

op prove
  fields {body:oven.done}?
  format $body attr-dict

op recipe
  fields sym_name:symbol_name function_type:type arg_attrs:array? res_attrs:array? {body}
  format custom<PublicFunction>($sym_name, $function_type, $arg_attrs, $res_attrs, $body)
  traits isolated loose_signature
  role function

op slice
  fields %loaf %cuts*:index static_cuts:i64_array -> %result:index
  format $loaf custom<DynamicIndexList>($cuts, $static_cuts) attr-dict
      custom<TypesOfValues>(type($loaf))

op wait
  // Held as written: a literal is a word, '->' or one punctuation mark.
  fields

op weigh
  // Held as written: C++ infers the type of 'weight'.
  fields %loaf -> %weight
  traits pure

# Text that fits is read exactly and gets its one spelling. The rest is held.
$ cat > bread.mlir <<'END'
> oven.pantry @flour
> oven.recipe @white(%a: f32, %tin: !oven.tin<4 by 9>, %n: index) {
>   %unused = oven.mix %a, %a {turns = 3 : i32} : f32
>   %0 = oven.bake %tin with "steam|fan" at <high> : <4 by 9> -> <500,f32>
>   %1 = oven.bake %tin with fan until %n minutes : <4 by 9> -> <500, f32>
>   %2 = oven.slice %0[%n, 4]
>   %3 = oven.weigh %0 : !oven.loaf<500, f32>
>   oven.prove {
>     oven.follow @white twice
>   }
>   oven.done
> }
> END
$ irdb import k.db bread.mlir 2> /dev/null
$ irdb sql k.db --format csv 'SELECT name FROM ops WHERE id IN (SELECT op FROM written)' | tr -d '\r'
name
oven.bake
oven.weigh
oven.follow
$ irdb export k.db
module {
  oven.pantry public @flour
  oven.recipe @white(%arg0: f32, %arg1: !oven.tin<4 by 9>, %arg2: index) {
    %0 = oven.mix %arg0, %arg0 : f32
    %1 = oven.bake %arg1 with "fan|steam" at <high> : <4 by 9> -> <500, f32>
    %2 = oven.bake %arg1 with fan until %arg2 minutes : <4 by 9> -> <500, f32>
    %3 = oven.slice %1 [%arg2, 4]
    %4 = oven.weigh %1 : !oven.loaf<500, f32>
    oven.prove {
      oven.follow @white twice
    }
    oven.done
  }
}
$ grep -v 'until\|weigh\|follow' bread.mlir | irdb opt - --mlir-print-op-generic
"builtin.module"() ({
  "oven.pantry"() <{sym_name = "flour"}> : () -> ()
  "oven.recipe"() <{function_type = (f32, !oven.tin<4 by 9>, index) -> (), sym_name = "white"}> ({
  ^bb0(%arg0: f32, %arg1: !oven.tin<4 by 9>, %arg2: index):
    %0 = "oven.mix"(%arg0, %arg0) <{turns = 3 : i32}> : (f32, f32) -> f32
    %1 = "oven.bake"(%arg1) <{extras = 3 : i32, heat = #oven.heat<high>}> : (!oven.tin<4 by 9>) -> !oven.loaf<500, f32>
    %2 = "oven.slice"(%1, %arg2) <{static_cuts = array<i64: -9223372036854775808, 4>}> : (!oven.loaf<500, f32>, index) -> index
    "oven.prove"() ({
      "oven.done"() : () -> ()
    }) : () -> ()
    "oven.done"() : () -> ()
  }) : () -> ()
}) : () -> ()
$ echo 'func.func @f(%i: i32) { %0 = oven.mix %i, %i : i32 return }' | irdb opt - 2>&1 | head -1
<stdin>:1:30: error: 'oven.mix' op operand 'lhs' must be float, not 'i32' [rule op_fields, op 3]

# Only the op that is known to be pure is dead.
$ irdb apply k.db -e 'transform.apply_dce to %root' > /dev/null
$ irdb export k.db | grep -o 'oven.\(mix\|slice\|weigh\|bake\)'
oven.bake
oven.bake
oven.slice

# Adding again replaces the description, and spares an overlay that is in its place.
$ irdb dialect add td/OvenOps.td
dialect  ops  exact  held  note
oven      10      5     5
written to added/dialects
$ grep -A1 '^op prove' added/dialects/oven.dialect
op prove
  // Held as written: unknown terminator 'DoneOp'.
$ printf 'overlay oven\nop slice\n  traits pure\n' > added/dialects/oven.dialect
$ irdb dialect add td/done.td > /dev/null
irdb: note: the overlay in 'added/dialects/oven.dialect' is now 'added/dialects/oven.overlay.dialect'
$ ls -A added/dialects
oven.dialect
oven.overlay.dialect

# A dialect that is only included replaces nothing, and one that is built in only on request.
$ cat > more.td <<'END'
> include "OvenOps.td"
> def Math : Dialect { let name = "math"; }
> def Math_PieOp : Op<Math, "pie"> { let assemblyFormat = "attr-dict"; }
> let usePropertiesForAttributes = 0 in def Old : Dialect { let name = "old"; }
> def Old_AddOp : Op<Old, "add"> {
>   let arguments = (ins AnyType:$a, AnyType:$b, DefaultValuedAttr<I32Attr, "1">:$times);
>   let results = (outs AnyType:$sum);
>   let hasCustomAssemblyFormat = 1;
>   let extraClassDefinition = "return parseDefaultTorchOp(parser, result, 2, 1);";
> }
> END
$ irdb dialect add more.td -I td
dialect  ops  exact  held  note
old        1      1     0
written to added/dialects
built in, so skipped without --replace-built-in: math
$ echo 'func.func @f(%a: i1) { %0 = old.add %a, %a : i1, i1 -> i8 return }' | irdb opt - --mlir-print-op-generic | grep old
    %0 = "old.add"(%arg0, %arg0) {times = 1 : i32} : (i1, i1) -> i8
$ irdb dialect add more.td -I td --replace-built-in --to other
dialect  ops  exact  held  note
math       1      1     0  replaces the built-in one
old        1      1     0
written to other

# What may end a function or another op is a return and a yield. A type need not begin with `<`.
$ cat > shop.td <<'END'
> include "OvenOps.td"
> def Shop : Dialect { let name = "shop"; }
> def Shop_BagType : TypeDef<Shop, "BagType", "bag"> {
>   let parameters = (ins "::mlir::Type":$goods);
>   let assemblyFormat = "`of` $goods";
> }
> def Shop_SellOp : Op<Shop, "sell", [Trait<"IsTerminator">, Trait<"ReturnLike">]> {
>   let arguments = (ins Shop_BagType:$bag);
>   let assemblyFormat = "$bag attr-dict `:` type($bag)";
> }
> END
$ irdb dialect add shop.td -Itd > /dev/null; grep role added/dialects/shop.dialect
  role return
  role yield
$ irdb opt - <<'END'
> func.func @f(%b: !shop<bag of i1>) -> !shop<bag of i1> {
>   shop.sell %b : of i1
> }
> END
module {
  func.func @f(%arg0: !shop<bag of i1>) -> !shop<bag of i1> {
    shop.sell %arg0 :  of i1
  }
}

# Errors say what is lacking, and write nothing.
$ irdb dialect add more.td --to none
irdb: error: no dialect loads: in 'more.td': could not find include file 'OvenOps.td'
irdb: note: add -I with the folder that has 'OvenOps.td'
[1]
$ irdb dialect add td/classes.td --to none
irdb: error: these files define no op, type or attribute
[1]
$ irdb dialect add td -I nowhere --to none
irdb: error: there is no include folder 'nowhere'
[1]
$ irdb dialect add missing.td --to none
irdb: error: cannot read 'missing.td': No such file or directory
[1]
$ irdb dialect add td --tblgen ./missing --to none
irdb: error: cannot run './missing': No such file or directory
[1]
$ irdb dialect add more.td --tblgen true --to none
irdb: error: no dialect loads: in 'more.td': the program wrote no records; is it llvm-tblgen?
[1]
$ PATH=/nowhere "$IRDB" dialect add td --to none
irdb: error: there is no llvm-tblgen on PATH; install one, such as that of Debian's llvm-22, or name one with --tblgen
[1]
$ test -e none
[1]
