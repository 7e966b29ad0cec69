/* The object formats that several architectures share. */
#include "translate/target/target.h"

void list_dependent_library(Translator *t, const char *name) {
  add_module_text(t, "llvm.dependent-libraries", name);
}

const ObjectFormat elf_format = {ELF_RULES};
const ObjectFormat ptx_format = {.has_local_binding = true, .lets_linker_drop_used = true};
/* SPIR-V's modules and DirectX's containers. */
const ObjectFormat shader_format = {0};

static void pass_to_linker(Translator *t, const char *option) {
  add_module_text(t, "llvm.linker.options", option);
}

static void ask_with_l(Translator *t, const char *name) {
  g_autofree char *option = g_strconcat("-l", name, NULL);
  pass_to_linker(t, option);
}

const ObjectFormat macho_format = {.string_sections = {"__DATA,__cfstring",
                                                       "__TEXT,__cstring,cstring_literals",
                                                       "__TEXT,__ustring"},
                                   .ask_for_library = ask_with_l,
                                   .pass_to_linker = pass_to_linker};

/* ---- COFF ---- */

static bool is_imported(const Decl *decl) {
  return find_attribute(decl, "dllimport") &&
         (!decl->is_defined || decl->linkage == LINKAGE_INLINE_ONLY);
}

static bool binds_locally_in_msvc(const Translator *t, const Decl *decl, bool is_defined) {
  (void)t;
  return !is_imported(decl) && (is_defined || !decl->is_weak);
}

/* MinGW's linker may find any variable in a DLL. */
static bool binds_locally_in_mingw(const Translator *t, const Decl *decl, bool is_defined) {
  const bool may_be_imported = decl->kind == DECL_VARIABLE && !is_defined &&
                               t->settings->imports_automatically &&
                               (!decl->is_thread_local || t->settings->emulates_tls);
  return !may_be_imported && binds_locally_in_msvc(t, decl, is_defined);
}

static void describe_coff_symbol(Translator *t, LLVMValueRef global, Decl *decl) {
  (void)t;
  if (is_imported(decl))
    LLVMSetDLLStorageClass(global, LLVMDLLImportStorageClass);
  else if (find_attribute(decl, "dllexport") && decl->is_defined &&
           decl->linkage != LINKAGE_INLINE_ONLY)
    LLVMSetDLLStorageClass(global, LLVMDLLExportStorageClass);
}

static void ask_for_default_library(Translator *t, const char *name) {
  g_autofree char *lower = g_ascii_strdown(name, -1);
  const char *suffix =
      g_str_has_suffix(lower, ".lib") || g_str_has_suffix(lower, ".a") ? "" : ".lib";
  const char *quote = strchr(name, ' ') ? "\"" : "";
  g_autofree char *option = g_strconcat("/DEFAULTLIB:", quote, name, suffix, quote, NULL);
  pass_to_linker(t, option);
}

#define COFF_RULES                                                                                 \
  .string_sections = {"cfstring"}, .attributes = " dllexport dllimport ",                          \
  .describe_symbol = describe_coff_symbol, .ask_for_library = ask_for_default_library,             \
  .pass_to_linker = pass_to_linker

const ObjectFormat msvc_format = {COFF_RULES, .binds_locally = binds_locally_in_msvc};
const ObjectFormat mingw_format = {COFF_RULES, .binds_locally = binds_locally_in_mingw};
