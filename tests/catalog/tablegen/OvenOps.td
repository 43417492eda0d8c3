include "base.td"

def Oven_LoafType : TypeDef<Oven, "LoafType", "loaf"> {
  let parameters = (ins "int64_t":$grams, "::mlir::Type":$flour);
  let assemblyFormat = "`<` $grams `,` $flour `>`";
}
def Oven_TinType : TypeDef<Oven, "TinType", "tin"> { let hasCustomAssemblyFormat = 1; }
def Heat : EnumAttrInfo<"Heat", [Case<"low", 0>, Case<"high", 5>]>;
def HeatAttr : EnumAttr<Oven, Heat, "heat">;
def Extras : BitEnumAttr<"Extras", [Case<"none", 0>, Case<"fan", 1>, Case<"steam", 2>]>;

def Oven_MixOp : Op<Oven, "mix", [Pure, AllTypesMatch<["lhs", "rhs", "result"]>]> {
  let summary = [{ Mixes
                   two doughs }];
  let arguments = (ins AnyFloat:$lhs, AnyFloat:$rhs, DefaultValuedAttr<I32Attr, "3">:$turns);
  let results = (outs AnyFloat:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}
def Oven_BakeOp : Op<Oven, "bake", [MemoryEffects<[MemoryEffect<"Write">]>]> {
  let arguments = (ins Oven_TinType:$tin, DefaultValuedAttr<HeatAttr, "Heat::low">:$heat,
                       Extras:$extras, Optional<AnyType>:$timer);
  let results = (outs Oven_LoafType:$loaf);
  let assemblyFormat = [{
    $tin `with` $extras (`at` $heat^)? (`until` custom<Timer>($timer, type($timer))^)?
    attr-dict `:` type($tin) `->` type($loaf)
  }];
}
def Oven_SliceOp : Op<Oven, "slice", [EffectsInCpp]> {
  let arguments = (ins AnyType:$loaf, Variadic<Index>:$cuts, DenseI64ArrayAttr:$static_cuts);
  let results = (outs Index);
  let assemblyFormat = "$loaf custom<DynamicIndexList>($cuts, $static_cuts) attr-dict";
}
def Oven_ProveOp : Op<Oven, "prove", [Trait<"SingleBlockImplicitTerminator<DoneOp>::Impl">]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
def Oven_RecipeOp : Op<Oven, "recipe", [Trait<"FunctionOpInterface::Trait">, Trait<"IsIsolatedFromAbove">]> {
  let arguments = (ins SymbolNameAttr:$sym_name, FunctionTypeAttr:$function_type,
                       OptionalAttr<ArrayAttr>:$arg_attrs, OptionalAttr<ArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Oven_FollowOp : Op<Oven, "follow", [Trait<"CallOpInterface::Trait">]> {
  let arguments = (ins FlatSymbolRefAttr:$recipe);
  let hasCustomAssemblyFormat = 1;
}
def Oven_PantryOp : Op<Oven, "pantry"> {
  let arguments = (ins OptionalAttr<StrAttr>:$sym_visibility, SymbolNameAttr:$sym_name);
  let assemblyFormat = "custom<SymbolVisibility>($sym_visibility) $sym_name attr-dict";
}
def Oven_WeighOp : Op<Oven, "weigh", [Pure]> {
  let arguments = (ins AnyType:$loaf);
  let results = (outs AnyType:$weight);
  let assemblyFormat = "$loaf attr-dict `:` type($loaf)";
}
// A directive of its own, with the name of one of irdb's.
def Oven_CoolOp : Op<Oven, "cool"> {
  let results = (outs Variadic<AnyType>:$racks);
  let assemblyFormat = "custom<ArrowTypes>(type($racks)) attr-dict";
}
// The catalog has no such literal.
def Oven_WaitOp : Op<Oven, "wait"> { let assemblyFormat = "`...` attr-dict"; }
