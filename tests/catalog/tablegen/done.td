// A terminator that OvenOps.td names, but doesn't include.
include "base.td"

def Oven_DoneOp : Op<Oven, "done", [Trait<"IsTerminator">]> { let assemblyFormat = "attr-dict"; }
