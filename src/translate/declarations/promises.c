/* What attributes let the optimiser rely on, in a call and in the function that is called. */
#include "translate/checks/checks.h"
#include "translate/target/target.h"

/* LLVM's `memory` attribute has two bits, read and write, for each kind of location. Arguments are
 * the first kind, and what the unit cannot reach is the second. */
enum { MEMORY_READ = 0x555, MEMORY_OF_ARGUMENTS = 3, MEMORY_HIDDEN = 3 << 2 };

bool never_returns(const Decl *decl, const Type *function_type) {
  return function_type->prototype.is_noreturn || (decl && find_attribute(decl, "noreturn"));
}

bool returns_twice(const Decl *decl) {
  /* The library's headers do not say so, and under -fno-builtin neither does the parser. */
  static const char known[] =
      " setjmp _setjmp _setjmpex sigsetjmp __sigsetjmp savectx vfork getcontext ";
  return find_attribute(decl, "returns_twice") ||
         (!decl->is_defined && is_listed(known, decl->name));
}

/* The optimiser would take a check of such a promise away. */
static bool is_doubted(const Translator *t, Sanitizer sanitizer) {
  return has_sanitizer(t->settings->checking.enabled, sanitizer);
}

static bool passes_through_memory(const Signature *signature) {
  for (unsigned i = 0; i < signature->count; i++)
    if (is_indirect(&signature->arguments[i]))
      return true;
  return is_indirect(&signature->result);
}

unsigned argument_number(const Decl *decl, int64_t position) {
  unsigned number = 0;
  for (; position > 1 && number < decl->parameter_count; position--)
    number += decl->parameters[number]->size_parameter ? 2 : 1;
  return number;
}

/* Among LLVM's arguments, from 0; or -1 if the argument is not one of them, as itself. */
static int64_t llvm_position(const Signature *signature, unsigned number) {
  if (number >= signature->named_count || signature->arguments[number].kind != PASS_DIRECT)
    return -1;
  int64_t position = is_indirect(&signature->result);
  for (unsigned i = 0; i < number; i++)
    position += llvm_argument_count(&signature->arguments[i]);
  return position;
}

LLVMValueRef given_argument(Translator *t, unsigned number) {
  const int64_t position = llvm_position(t->function->signature, number);
  return position < 0 ? NULL : LLVMGetParam(t->function->value, (unsigned)position);
}

static void add_allocation_size(Translator *t, LLVMValueRef f, const Decl *decl,
                                const Signature *signature) {
  const Attribute *size = find_attribute(decl, "alloc_size");
  if (!size)
    return;
  const int64_t first = llvm_position(signature, argument_number(decl, size->numbers[0]));
  const int64_t second = size->numbers[1]
                             ? llvm_position(signature, argument_number(decl, size->numbers[1]))
                             : UINT32_MAX;
  if (first >= 0 && second >= 0)
    add_attribute(t, f, LLVMAttributeFunctionIndex, "allocsize", (uint64_t)(first << 32 | second));
}

/* The attribute's numbers are the parameter that is called, and those that it is called with. */
static void add_callback(Translator *t, LLVMValueRef function, const Attribute *callback,
                         const Decl *decl, const Signature *signature) {
  g_autofree LLVMMetadataRef *items = g_new(LLVMMetadataRef, callback->count + 1);
  for (unsigned i = 0; i < callback->count; i++) {
    const int64_t number = callback->numbers[i];
    const int64_t position = number < 0 ? -1 : llvm_position(signature, (unsigned)number);
    items[i] = number_item(t->i64, (uint64_t)position);
  }
  items[callback->count] = number_item(t->i1, false);
  LLVMMetadataRef encoding = metadata_list(t, items, callback->count + 1);
  if (!decl->has_size_parameters)
    LLVMGlobalSetMetadata(function, metadata_kind(t, "callback"), metadata_list(t, &encoding, 1));
}

static void add_result_promises(Translator *t, LLVMValueRef f, const Decl *decl,
                                const Signature *signature) {
  if (signature->result.type->kind != TYPE_POINTER || signature->result.kind != PASS_DIRECT)
    return;
  /* With a deallocator it does not say that the memory is fresh. */
  const Attribute *allocator = find_attribute(decl, "malloc");
  if (allocator && !allocator->numbers[0])
    add_attribute(t, f, LLVMAttributeReturnIndex, "noalias", 0);
  if (find_attribute(decl, "returns_nonnull") && !t->settings->null_is_valid)
    add_attribute(t, f, LLVMAttributeReturnIndex, "nonnull", 0);
  add_allocation_size(t, f, decl, signature);
}

static void add_escape_promises(Translator *t, LLVMValueRef f, const Decl *decl,
                                const Signature *signature) {
  for (unsigned i = 0; i < decl->parameter_count; i++)
    if (find_attribute(decl->parameters[i], "noescape") && llvm_position(signature, i) >= 0 &&
        signature->arguments[i].type->kind == TYPE_POINTER)
      add_attribute(t, f, (unsigned)llvm_position(signature, i) + 1, "captures", 0);
}

void add_promises(Translator *t, LLVMValueRef function_or_call, const Decl *decl,
                  const Signature *signature) {
  LLVMValueRef f = function_or_call;
  add_flag_if(t, f, t->settings->is_convergent, "convergent");
  if (!decl)
    return;
  add_flag_if(t, f, returns_twice(decl), "returns_twice");
  add_flag_if(t, f, never_returns(decl, decl->type) && !is_doubted(t, SANITIZE_UNREACHABLE),
              "noreturn");
  add_escape_promises(t, f, decl, signature);
  if (!decl->attributes)
    return;
  const bool is_const = find_attribute(decl, "const");
  if ((is_const || find_attribute(decl, "pure")) && !decl->has_strict_floats) {
    add_attribute(t, f, LLVMAttributeFunctionIndex, "memory",
                  (is_const ? 0 : MEMORY_READ) |
                      (passes_through_memory(signature) ? MEMORY_OF_ARGUMENTS : 0));
    add_flag_if(t, f, !never_returns(decl, decl->type), "willreturn");
    add_flag_if(t, f, true, "nounwind");
  }
  if (find_attribute(decl, "noalias") && !is_const) {
    add_attribute(t, f, LLVMAttributeFunctionIndex, "memory", MEMORY_OF_ARGUMENTS | MEMORY_HIDDEN);
    add_flag_if(t, f, true, "nounwind");
  }
  add_flags(t, f, decl, PROMISE_FLAG);
  add_result_promises(t, f, decl, signature);
  if (!LLVMIsAFunction(f))
    return;
  if (find_attribute(decl, "callback"))
    add_callback(t, f, find_attribute(decl, "callback"), decl, signature);
  const Attribute *error = find_attribute(decl, "error");
  const Attribute *warning = find_attribute(decl, "warning");
  if (error || warning)
    add_text_attribute(t, f, error ? "dontcall-error" : "dontcall-warn",
                       (error ? error : warning)->text);
}

const Attribute *nonnull_promise(const Decl *function, int64_t position) {
  const unsigned number = argument_number(function, position);
  const Attribute *own = number < function->parameter_count
                             ? find_attribute(function->parameters[number], "nonnull")
                             : NULL;
  for (const Attribute *promise = attribute_named(function->attributes, "nonnull"); promise && !own;
       promise = attribute_named(promise + 1, "nonnull")) {
    for (unsigned i = 0; i < promise->count; i++)
      if (promise->numbers[i] == position)
        return promise;
    if (!promise->count)
      return promise;
  }
  return own;
}

static bool is_promised_nonnull(const Decl *function, unsigned number) {
  int64_t position = 1;
  while (argument_number(function, position) < number)
    position++;
  return nonnull_promise(function, position) != NULL;
}

static const Attribute *promised_alignment(const Decl *decl, const Type *type) {
  const Attribute *own = decl ? find_attribute(decl, "align_value") : NULL;
  return own ? own : attribute_named(type->attributes, "align_value");
}

void add_parameter_promises(Translator *t, unsigned number, unsigned index) {
  LLVMValueRef f = t->function->value;
  const Decl *parameter = t->function->decl->parameters[number];
  const Type *written = parameter->written_type;
  const bool has_elements = written && written->has_static_bound;
  if (parameter->type->is_restrict)
    add_attribute(t, f, index, "noalias", 0);
  if (!t->settings->null_is_valid && !parameter->type->inner->address_space &&
      (has_elements || is_promised_nonnull(t->function->decl, number)))
    add_attribute(t, f, index, "nonnull", 0);
  if (has_elements && written->size)
    add_attribute(t, f, index, "dereferenceable", written->size);
  /* If it is to be checked, it is assumed where the parameter is read. */
  const Attribute *alignment =
      is_checked(t, SANITIZE_ALIGNMENT)
          ? NULL
          : promised_alignment(parameter, written ? written : parameter->type);
  if (alignment || has_elements)
    add_attribute(t, f, index, "align",
                  alignment ? (uint64_t)alignment->numbers[0] : written->inner->alignment);
}

void assume_alignment(Translator *t, LLVMValueRef pointer, LLVMValueRef alignment, int64_t offset) {
  LLVMValueRef operands[] = {pointer,
                             LLVMBuildIntCast2(t->builder, alignment, t->size_type, false, ""),
                             LLVMConstInt(t->size_type, (uint64_t)offset, true)};
  LLVMOperandBundleRef bundle = LLVMCreateOperandBundle("align", 5, operands, offset ? 3 : 2);
  LLVMValueRef assume =
      LLVMGetIntrinsicDeclaration(t->module, LLVMLookupIntrinsicID("llvm.assume", 11), NULL, 0);
  LLVMValueRef holds = LLVMConstAllOnes(t->i1);
  LLVMBuildCallWithOperandBundles(t->builder, LLVMGlobalGetValueType(assume), assume, &holds, 1,
                                  &bundle, 1, "");
  LLVMDisposeOperandBundle(bundle);
}

static void assume_result_aligned(Translator *t, LLVMValueRef call, const Node *node,
                                  const Attribute *promise, LLVMValueRef alignment,
                                  int64_t offset) {
  check_assumed_alignment(t, ast_reported_location(node, ITSELF), promise->location,
                          (Operand){node->type, call}, alignment,
                          LLVMConstInt(t->i64, (uint64_t)offset, true));
  if (!LLVMIsAConstantInt(alignment) || offset || is_checked(t, SANITIZE_ALIGNMENT)) {
    assume_alignment(t, call, alignment, offset);
    return;
  }
  const uint64_t bytes = LLVMConstIntGetZExtValue(alignment);
  if (bytes && bytes <= UINT64_C(1) << 32 && (bytes & (bytes - 1)) == 0)
    add_attribute(t, call, LLVMAttributeReturnIndex, "align", bytes);
}

void assume_result_alignment(Translator *t, LLVMValueRef call, const Node *node,
                             const Argument *arguments) {
  const Decl *callee = node->decl;
  const Attribute *fixed = find_attribute(callee, "assume_aligned");
  const Attribute *given = find_attribute(callee, "alloc_align");
  if (fixed)
    assume_result_aligned(t, call, node, fixed,
                          LLVMConstInt(t->i64, (uint64_t)fixed->numbers[0], false),
                          fixed->numbers[1]);
  if (given && callee->type->prototype.has_prototype)
    assume_result_aligned(t, call, node, given,
                          arguments[argument_number(callee, given->numbers[0])].value, 0);
}

void assume_value_alignment(Translator *t, LLVMValueRef pointer, const Node *lvalue) {
  const Decl *variable = lvalue->kind == EXPR_REFERENCE ? lvalue->decl : NULL;
  const Attribute *promise = promised_alignment(variable, lvalue->type);
  /* A parameter has it as an attribute. */
  if (!promise || (variable && variable->written_type && !is_checked(t, SANITIZE_ALIGNMENT)))
    return;
  LLVMValueRef alignment = size_constant(t, (uint64_t)promise->numbers[0]);
  check_assumed_alignment(t, lvalue->location, promise->location, (Operand){lvalue->type, pointer},
                          alignment, NULL);
  assume_alignment(t, pointer, alignment, 0);
}
