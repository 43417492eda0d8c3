#access_group = #llvm.access_group<id = distinct[0]<>>
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[1]<>, description = "d">
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_composite_type = #llvm.di_composite_type<recId = distinct[2]<>, isRecSelf = true>
#di_file = #llvm.di_file<"a.c" in "/x">
#di_file1 = #llvm.di_file<"b.c" in "">
#di_module = #llvm.di_module<name = "m">
#di_namespace = #llvm.di_namespace<exportSymbols = false>
#di_null_type = #llvm.di_null_type
#di_string_type = #llvm.di_string_type<name = "s", stringLengthExp = <[DW_OP_deref]>>
#loc = loc("a.c":1:2)
#loop_annotation = #llvm.loop_annotation<isVectorized = true>
#loop_licm = #llvm.loop_licm<disable = false>
#mmra_tag = #llvm.mmra_tag<"a":"b">
#tbaa_root = #llvm.tbaa_root<id = "r">
#tbaa_root1 = #llvm.tbaa_root
#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
#di_compile_unit = #llvm.di_compile_unit<id = distinct[3]<>, sourceLanguage = DW_LANG_C, file = #di_file, isOptimized = true, emissionKind = Full>
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_composite_type, sizeInBits = 64, dwarfAddressSpace = 0>
#di_imported_entity = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #di_file, entity = #di_module>
#di_label = #llvm.di_label<scope = #di_file, name = "l">
#loop_unroll = #llvm.loop_unroll<count = 4 : i32, followupAll = #loop_annotation>
#di_composite_type1 = #llvm.di_composite_type<recId = distinct[2]<>, tag = DW_TAG_structure_type, name = "s", flags = "TypePassByReference|NonTrivial", dataLocation = <[DW_OP_push_object_address, DW_OP_deref]>, elements = #di_derived_type, #llvm.di_subrange<count = 4 : i64>>
#di_global_variable = #llvm.di_global_variable<scope = #di_compile_unit, name = "g", file = #di_file1, line = 0, type = #di_basic_type>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "char", members = {<#tbaa_root, 0>}>
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "e", members = {<#tbaa_root, 0>}>
#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = <>>
#di_subroutine_type = #llvm.di_subroutine_type<types = #di_null_type, #di_basic_type, #di_composite_type1>
#di_subprogram = #llvm.di_subprogram<id = distinct[4]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "f", file = #di_file, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type, retainedNodes = #di_imported_entity, #di_label>
#tbaa_type_desc2 = #llvm.tbaa_type_desc<id = "pair", members = {<#tbaa_type_desc, 0>, <#tbaa_type_desc, 4>}>
#di_common_block = #llvm.di_common_block<scope = #di_subprogram, name = "c">
#di_lexical_block = #llvm.di_lexical_block<scope = #di_subprogram, line = 1>
#di_lexical_block_file = #llvm.di_lexical_block_file<scope = #di_subprogram, discriminator = 0>
#loc1 = loc(fused<#di_subprogram>[#loc])
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc2, access_type = #tbaa_type_desc, offset = 4>
#di_local_variable = #llvm.di_local_variable<scope = #di_lexical_block, name = "x">
#loop_annotation1 = #llvm.loop_annotation<unroll = #loop_unroll, licm = #loop_licm, mustProgress = true, startLoc = #loc1, parallelAccesses = #access_group, #access_group>
module {
  "t.types"() {a = !llvm.ptr, b = !llvm.ptr<3>, c = !llvm.array<4 x array<2 x ptr>>, d = !llvm.func<void (i32, ptr, ...)>, e = !llvm.func<i32 (...)>, f = !llvm.struct<packed (i8, vector<4x!llvm.ptr>)>, g = !llvm.struct<"o", opaque>, h = !llvm.struct<"n", (struct<()>, ptr<1>)>, i = !llvm.target<"spirv.Image", !llvm.void, i32, 0, 1>, j = !llvm.target<"t", 1>, k = !llvm.ptr, l = !llvm.struct<"r", (struct<"r">)>, m = !transform.op<"a.b">, n = !transform.param<i64>, o = !llvm.array<0 x !llvm.ppc_fp128>} : () -> ()
  "t.debug"() {a = #di_subprogram, b = #di_global_variable_expression, c = #llvm.di_expression<[DW_OP_LLVM_fragment(0, 32), DW_OP_LLVM_convert(32, DW_ATE_signed)]>, d = #di_local_variable, e = #di_string_type, f = #di_common_block, g = #di_namespace, h = #di_lexical_block_file, i = #llvm.di_generic_subrange<lowerBound = #llvm.di_expression<>, stride = #llvm.di_expression<>>} : () -> ()
  "t.memory"() {a = [#tbaa_tag], b = [#alias_scope], c = #tbaa_root1, d = #mmra_tag, e = #tbaa_type_desc1} : () -> ()
  "t.loop"() {a = #loop_annotation1} : () -> ()
  "t.others"() {a = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, b = #llvm.blockaddress<function = @f, tag = <id = 1>>, c = #llvm.constant_range<i32, -1, 5>, d = #llvm.target_features<["+a", "-b"]>, e = #llvm.target<triple = "t", chip = "c", features = <[]>>, f = #llvm.vscale_range<minRange = 1 : i32, maxRange = 2 : i32>, g = #llvm.mlir.module_flag<error, "wchar_size", 4 : i32>, h = #llvm<dso_local_equivalent @f>, i = #llvm.dereferenceable<bytes = 4>, j = #llvm.dependent_libraries<"a", "b">, k = #llvm.mlir.workgroup_attribution<4 : i64, f32>, l = #llvm.vec_type_hint<hint = i32>, m = #llvm.address_space<1>, n = #llvm.zero, o = #llvm.profile_summary<format = InstrProf, total_count = 1, max_count = 1, max_internal_count = 1, max_function_count = 1, num_counts = 1, num_functions = 1, detailed_summary = <cut_off = 1, min_count = 1, num_counts = 1>, <cut_off = 2, min_count = 1, num_counts = 1>>} : () -> ()
}

