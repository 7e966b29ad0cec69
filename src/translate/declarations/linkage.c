/* How a symbol appears in the object file: its linkage, its visibility and its section. */
#include "translate/llvm/gaps.h"
#include "translate/target/target.h"

#include <llvm-c/Comdat.h>

/* Whether the symbol is sure to be in the same program or library, so that no table leads to it. */
static bool binds_locally(const Translator *t, const Decl *decl, LLVMValueRef global,
                          bool is_defined) {
  const Settings *settings = t->settings;
  if (t->format->binds_locally)
    return t->format->binds_locally(t, decl, is_defined);
  if (LLVMIsAGlobalIFunc(global) || !t->format->has_local_binding)
    return false;
  if (settings->pic_level && !settings->is_pie)
    return is_defined && settings->functions_bind_locally && LLVMIsAFunction(global) &&
           LLVMGetLinkage(global) == LLVMExternalLinkage;
  if (is_defined)
    return true;
  if ((settings->pic_level && decl->is_weak) || !settings->accesses_extern_data_directly ||
      !t->record->has_copy_relocations)
    return false;
  return LLVMIsAFunction(global) ? !settings->pic_level && !settings->no_plt
                                 : !decl->is_thread_local;
}

static void describe_symbol(Translator *t, LLVMValueRef global, Decl *decl, bool is_defined) {
  static const LLVMVisibility visibilities[] = {[VISIBILITY_DEFAULT] = LLVMDefaultVisibility,
                                                [VISIBILITY_HIDDEN] = LLVMHiddenVisibility,
                                                [VISIBILITY_PROTECTED] = LLVMProtectedVisibility};
  if (decl->linkage != LINKAGE_INTERNAL) {
    if (binds_locally(t, decl, global, is_defined))
      set_binds_locally(global);
    LLVMSetVisibility(global, visibilities[decl->visibility]);
  }
  if (t->format->describe_symbol)
    t->format->describe_symbol(t, global, decl);
}

static void set_named_section(const Decl *decl, LLVMValueRef global) {
  const Attribute *code = find_attribute(decl, "code_seg");
  const Attribute *section = code ? code : find_attribute(decl, "section");
  if (section && (LLVMIsAFunction(global) || LLVMIsAGlobalVariable(global)))
    LLVMSetSection(global, section->text);
}

void mark_declared(Translator *t, Decl *decl, LLVMValueRef global) {
  describe_symbol(t, global, decl, false);
  if (decl->is_weak)
    LLVMSetLinkage(global, LLVMExternalWeakLinkage);
  set_named_section(decl, global);
}

/* What `#pragma clang section` says of variables. The back end knows which kind each one is. */
static const char *const section_pragmas[] = {"bss-section", "data-section", "rodata-section",
                                              "relro-section"};

static bool is_common(Translator *t, const Decl *decl) {
  if (decl->linkage != LINKAGE_TENTATIVE || decl->is_thread_local ||
      has_special_null(t, decl->type))
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS(section_pragmas); i++)
    if (find_attribute(decl, section_pragmas[i]))
      return false;
  return (t->settings->common_symbols || find_attribute(decl, "common")) &&
         !find_attribute(decl, "nocommon") && !find_attribute(decl, "section") &&
         !find_attribute(decl, "weak_import");
}

static LLVMLinkage definition_linkage(Translator *t, const Decl *decl) {
  if (decl->linkage == LINKAGE_INTERNAL)
    return LLVMInternalLinkage;
  if (find_attribute(decl, "weak"))
    return LLVMWeakAnyLinkage;
  if (decl->linkage == LINKAGE_INLINE_ONLY)
    return LLVMAvailableExternallyLinkage;
  if (decl->linkage == LINKAGE_MERGEABLE)
    return LLVMWeakODRLinkage;
  if (decl->linkage == LINKAGE_DISCARDABLE)
    return LLVMLinkOnceODRLinkage;
  return is_common(t, decl) ? LLVMCommonLinkage : LLVMExternalLinkage;
}

static void apply_section_pragmas(const Decl *decl, LLVMValueRef global) {
  const Attribute *pragma = find_attribute(decl, "text-section");
  if (pragma && LLVMIsAFunction(global))
    LLVMSetSection(global, pragma->text);
  for (size_t i = 0; i < G_N_ELEMENTS(section_pragmas) && LLVMIsAGlobalVariable(global); i++)
    if ((pragma = find_attribute(decl, section_pragmas[i])))
      set_variable_attribute(global, pragma->name, pragma->text);
}

void mark_defined(Translator *t, Decl *decl, LLVMValueRef global) {
  LLVMSetLinkage(global, definition_linkage(t, decl));
  describe_symbol(t, global, decl, decl->linkage != LINKAGE_INLINE_ONLY);
  if (decl->linkage >= LINKAGE_MERGEABLE && t->settings->has_comdats &&
      (LLVMIsAFunction(global) || LLVMIsAGlobalVariable(global)))
    LLVMSetComdat(global,
                  LLVMGetOrInsertComdat(t->module, LLVMGetValueName2(global, &(size_t){0})));
  if (!decl->attributes)
    return;
  apply_section_pragmas(decl, global);
  set_named_section(decl, global);
  if (decl->linkage == LINKAGE_INLINE_ONLY)
    return;
  /* Outside ELF, `used` binds the linker too. */
  if (find_attribute(decl, "retain") ||
      (find_attribute(decl, "used") && !t->format->lets_linker_drop_used))
    g_ptr_array_add(t->retained, decl);
  else if (find_attribute(decl, "used"))
    g_ptr_array_add(t->used, decl);
}
