// Stands in for MLIR's own .td files: the classes and fields that irdb looks at, and no more.
#ifndef CLASSES
#define CLASSES
def ins; def outs; def region; def successor;

class Dialect { string name; string summary = ""; string cppNamespace = name;
                bit usePropertiesForAttributes = 1; }

class CPred<string cpp> { string predExpr = "(" # cpp # ")"; }
class TypeConstraint<CPred test> { CPred predicate = test; string cppType = "::mlir::Type";
                                   string builderCall = ""; }
class Variadic<TypeConstraint each> : TypeConstraint<each.predicate> { TypeConstraint baseType = each; }
class Optional<TypeConstraint each> : TypeConstraint<each.predicate> { TypeConstraint baseType = each; }
def AnyType : TypeConstraint<CPred<"true">>;
def AnyFloat : TypeConstraint<CPred<"::llvm::isa<::mlir::FloatType>($_self)">>;
let builderCall = "$_builder.getIndexType()" in def Index : TypeConstraint<CPred<"true">>;
let builderCall = "$_builder.getIntegerType(32)" in def I32 : TypeConstraint<CPred<"true">>;

class Attr<string class_> { string storageType = class_; string summary = ""; bit isOptional = 0;
                            string defaultValue = ?; TypeConstraint valueType = ?; Attr baseAttr = ?; }
class OptionalAttr<Attr base> : Attr<base.storageType> { let baseAttr = base; let isOptional = 1; }
class DefaultValuedAttr<Attr base, string cpp> : Attr<base.storageType> {
  let baseAttr = base; let defaultValue = cpp; }
let valueType = I32 in def I32Attr : Attr<"::mlir::IntegerAttr">;
def StrAttr : Attr<"::mlir::StringAttr">;
def SymbolNameAttr : Attr<"::mlir::StringAttr">;
def FlatSymbolRefAttr : Attr<"::mlir::FlatSymbolRefAttr">;
def ArrayAttr : Attr<"::mlir::ArrayAttr">;
def DenseI64ArrayAttr : Attr<"::mlir::DenseI64ArrayAttr">;
let summary = "type attribute of function type" in def FunctionTypeAttr : Attr<"::mlir::TypeAttr">;

class Case<string name, int number> { string symbol = name; string str = name; int value = number; }
class EnumAttrInfo<string name, list<Case> cases> : Attr<name # "Attr"> {
  string className = name; list<Case> enumerants = cases; let valueType = I32; }
class BitEnumAttr<string name, list<Case> cases> : EnumAttrInfo<name, cases> { string separator = "|"; }

class AttrOrTypeDef<Dialect home, string class_, string name> {
  Dialect dialect = home; string cppClassName = class_; string mnemonic = name;
  dag parameters = (ins); string assemblyFormat = ?; bit hasCustomAssemblyFormat = 0; }
class TypeDef<Dialect home, string class_, string name>
    : TypeConstraint<CPred<"true">>, AttrOrTypeDef<home, class_, name> {
  let cppType = "::" # home.cppNamespace # "::" # class_; }
class AttrDef<Dialect home, string class_, string name>
    : Attr<class_>, AttrOrTypeDef<home, class_, name>;
class EnumAttr<Dialect home, EnumAttrInfo info, string name> : AttrDef<home, info.className # "Attr", name> {
  EnumAttrInfo enum = info; let assemblyFormat = "`<` $value `>`"; }

class Trait<string cpp = ""> { string trait = cpp; list<Trait> traits = []; }
class AllTypesMatch<list<string> names> : Trait { list<string> values = names; }
class MemoryEffect<string sort> { string effect = "::mlir::MemoryEffects::" # sort; }
class MemoryEffects<list<MemoryEffect> all> : Trait<"MemoryEffectOpInterface::Trait"> {
  list<MemoryEffect> effects = all; }
def EffectsInCpp : Trait<"MemoryEffectOpInterface::Trait">;
let traits = [MemoryEffects<[]>, Trait<"AlwaysSpeculatableImplTrait">] in def Pure : Trait;

def AnyRegion;
class Op<Dialect home, string name, list<Trait> all = []> {
  Dialect opDialect = home; string opName = name; list<Trait> traits = all; string summary = "";
  dag arguments = (ins); dag results = (outs); dag regions = (region); dag successors = (successor);
  string assemblyFormat = ?; bit hasCustomAssemblyFormat = 0; string extraClassDefinition = ""; }
#endif
