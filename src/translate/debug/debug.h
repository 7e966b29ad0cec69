/* What the two halves of the debug information share. */
#ifndef BILLOW_TRANSLATE_DEBUG_H
#define BILLOW_TRANSLATE_DEBUG_H

#include "translate/translator.h"

#include <llvm-c/DebugInfo.h>

struct DebugInfo {
  LLVMDIBuilderRef builder;
  LLVMMetadataRef unit;
  GHashTable *files;  /* by interned name */
  GHashTable *bounds; /* the variables that hold the lengths of VLAs, by their expressions */
  GPtrArray *scopes;  /* the function, then its blocks; empty where there is none */
};

LLVMMetadataRef debug_file(Translator *t, const char *name);
/* NULL outside a function. */
LLVMMetadataRef bound_variable(Translator *t, const Type *vla);
LLVMMetadataRef debug_type(Translator *t, Type *type); /* NULL for void */

#endif
