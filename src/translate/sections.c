/* LLVM-C cannot ask the code generator for .init_array or for a section per symbol, so the module
 * is given those sections by name just before code is generated. */
#include "translate/abi.h"

enum { DEFAULT_PRIORITY = 65535 };

/* LLVM's default is .ctors and .dtors, which lld and current C libraries never run. */
static void move_to_array(LLVMModuleRef module, const char *list_name, const char *section) {
  LLVMValueRef list = LLVMGetNamedGlobal(module, list_name);
  if (!list)
    return;
  LLVMValueRef items = LLVMGetInitializer(list);
  for (unsigned i = 0; i < LLVMGetArrayLength2(LLVMTypeOf(items)); i++) {
    LLVMValueRef item = LLVMGetAggregateElement(items, i);
    const unsigned priority = (unsigned)LLVMConstIntGetZExtValue(LLVMGetAggregateElement(item, 0));
    LLVMValueRef function = LLVMGetAggregateElement(item, 1);
    g_autofree char *name =
        g_strdup_printf(priority == DEFAULT_PRIORITY ? "%s" : "%s.%u", section, priority);
    LLVMValueRef entry = LLVMAddGlobal(module, LLVMTypeOf(function), section);
    LLVMSetInitializer(entry, function);
    LLVMSetLinkage(entry, LLVMPrivateLinkage);
    LLVMSetAlignment(entry, LLVMPointerSize(LLVMGetModuleDataLayout(module)));
    LLVMSetSection(entry, name);
  }
  LLVMDeleteGlobal(list);
}

static bool holds_an_address(LLVMValueRef constant) {
  if (LLVMIsAGlobalValue(constant) || LLVMIsABlockAddress(constant))
    return true;
  for (int i = 0; i < LLVMGetNumOperands(constant); i++)
    if (holds_an_address(LLVMGetOperand(constant, (unsigned)i)))
      return true;
  return false;
}

const char *default_section(LLVMValueRef global, const Settings *settings) {
  if (LLVMIsAFunction(global))
    return ".text";
  LLVMValueRef contents = LLVMGetInitializer(global);
  if (LLVMIsThreadLocal(global))
    return LLVMIsNull(contents) ? ".tbss" : ".tdata";
  if (LLVMIsGlobalConstant(global))
    return settings->pic_level && holds_an_address(contents) ? ".data.rel.ro" : ".rodata";
  return LLVMIsNull(contents) ? ".bss" : ".data";
}

static bool needs_section(LLVMValueRef global) {
  const char *section = LLVMGetSection(global);
  const LLVMLinkage linkage = LLVMGetLinkage(global);
  return !LLVMIsDeclaration(global) && (!section || !*section) && linkage != LLVMCommonLinkage &&
         linkage != LLVMAppendingLinkage;
}

static void set_own_section(LLVMValueRef global, const Settings *settings) {
  size_t length;
  g_autofree char *section =
      g_strconcat(default_section(global, settings), ".", LLVMGetValueName2(global, &length), NULL);
  LLVMSetSection(global, section);
}

void assign_sections(LLVMModuleRef module, const Settings *settings) {
  const Abi *abi = find_abi(settings->triple);
  if (!abi->has_no_init_arrays) {
    move_to_array(module, "llvm.global_ctors", ".init_array");
    move_to_array(module, "llvm.global_dtors", ".fini_array");
  }
  if (abi->has_own_object_format)
    return;
  if (settings->function_sections)
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
      if (needs_section(f))
        set_own_section(f, settings);
  /* Anonymous constants stay where the linker can merge them. */
  if (settings->data_sections)
    for (LLVMValueRef v = LLVMGetFirstGlobal(module); v; v = LLVMGetNextGlobal(v))
      if (needs_section(v) && LLVMGetLinkage(v) != LLVMPrivateLinkage &&
          LLVMGetPointerAddressSpace(LLVMTypeOf(v)) == settings->global_address_space)
        set_own_section(v, settings);
}
