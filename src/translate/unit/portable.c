/* What portable builtins and guests need of the translator. An error about what has no portable
 * meaning names the intrinsic that the user wrote, which is often a macro or a function of Clang's
 * headers, some way above the builtin at fault. */
#include "lower/assembly/assembly.h"
#include "lower/targets/features.h"
#include "translate/target/target.h"

/* Leaves `*location` at the user's call. Returns NULL if that is the place already. */
static const char *written_intrinsic(Translator *t, Location *location, Decl **user) {
  const char *name = NULL;
  for (*user = t->current;; *user = (*user)->translation->first_user) {
    const char *macro = ast_intrinsic_macro(t->unit, location);
    name = macro ? macro : name;
    if (!ast_is_in_compiler_header(t->unit, *location) || !(*user)->translation->first_use)
      return name;
    name = (*user)->name;
    *location = (*user)->translation->first_use;
  }
}

void refuse_unportable(Translator *t, Location location, const char *cause) {
  Decl *user;
  const char *name = written_intrinsic(t, &location, &user);
  Decl *current = t->current;
  t->current = user;
  if (name)
    error_at(t, location, "'%s' is not portable: %s", name, cause);
  else
    error_at(t, location, "%s", cause);
  t->current = current;
}

LLVMValueRef make_assembly_portable(Translator *t, const Node *node, LLVMValueRef call) {
  const Lowering *lowering = t->lowering;
  if (lowering->keep)
    return call;
  const bool is_guests = is_guest_assembly(call);
  const bool is_tied = is_tied_assembly(call);
  /* `asm("pause")` has no mark, since the preprocessor cannot tell it from a label. */
  const bool may_be_guests = lowering->guest && is_bare_assembly(call);
  LLVMValueRef result = call;
  billow_error error;
  const bool is_lowered =
      is_tied && (is_guests || may_be_guests || lowering->is_portable || lowering->observe) &&
      lower_assembly(may_be_guests ? lowering->guest->target : NULL, call, &result, &error);
  if (is_tied)
    observe(t, (Reach){.location = node->location, .is_assembly = true, .is_portable = is_lowered});
  if (is_lowered || lowering->observe)
    return is_lowered ? result : call;
  if (is_guests)
    refuse_unportable(t, node->location, error.message);
  else if (is_tied && lowering->is_portable && ast_is_in_compiler_header(t->unit, node->location))
    refuse_unportable(t, node->location, "its inline assembly has no portable meaning");
  return call;
}

static void refuse_in_function(void *translator, LLVMValueRef where, const billow_error *error) {
  Translator *t = translator;
  size_t length;
  LLVMValueRef value = LLVMGetBasicBlockParent(LLVMGetInstructionParent(where));
  const Decl *function = ast_find_global(t->unit, LLVMGetValueName2(value, &length));
  ast_error(t->unit, function ? function->location : 0, error->message);
}

/* Under -frounding-math, another unit may set the modes. */
void follow_modes(Translator *t) {
  const Lowering *lowering = t->lowering;
  if ((!lowering->guest && !lowering->is_portable) || lowering->observe || ast_has_errors(t->unit))
    return;
  const bool always =
      t->may_change_rounding &&
      has_builtins_for_modes(lowering->guest ? lowering->guest->target
                                             : target_for(t, &t->settings->processor));
  (void)billow_module_follow_modes(t->module, always, refuse_in_function, t);
}

void ignore_needless_target(Translator *t, Decl *decl) {
  const GuestLowering *guest = t->lowering->guest;
  const Attribute *target =
      guest || t->lowering->is_portable ? find_attribute(decl, "target") : NULL;
  if (!target)
    return;
  /* The guest's own headers have lost theirs already. */
  if (ast_is_in_compiler_header(t->unit, target->location)
          ? t->lowering->is_portable && !t->lowering->observe
          : guest && guest->owns_target(guest, target->text))
    decl->processor = &t->settings->processor;
}

static LLVMTypeRef lane_type(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

void restore_bfloats(Translator *t, const billow_target *guest, const billow_builtin *builtin,
                     billow_operand *operands, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    LLVMTypeRef given = LLVMTypeOf(operands[i].value);
    billow_parameter wanted;
    if (lane_type(given) == LLVMInt16TypeInContext(t->context) &&
        billow_builtin_parameter(guest, builtin, t->context, NULL, i, &wanted, NULL) == BILLOW_OK &&
        wanted.kind == BILLOW_VALUE && wanted.type &&
        LLVMGetTypeKind(lane_type(wanted.type)) == LLVMBFloatTypeKind &&
        LLVMSizeOfTypeInBits(t->layout, given) == LLVMSizeOfTypeInBits(t->layout, wanted.type))
      operands[i].value = LLVMBuildBitCast(t->builder, operands[i].value, wanted.type, "");
  }
}

static LLVMTypeRef carrier_of(Translator *t, LLVMTypeRef type, LLVMTypeRef lane) {
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind && LLVMIsLiteralStruct(type)) {
    const unsigned count = LLVMCountStructElementTypes(type);
    g_autofree LLVMTypeRef *members = g_new(LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++)
      members[i] = carrier_of(t, LLVMStructGetTypeAtIndex(type, i), lane);
    return LLVMStructTypeInContext(t->context, members, count, LLVMIsPackedStruct(type));
  }
  const LLVMTypeKind kind = LLVMGetTypeKind(lane_type(type));
  if (kind != LLVMHalfTypeKind && kind != LLVMBFloatTypeKind)
    return type;
  return type == lane_type(type) ? lane : LLVMVectorType(lane, LLVMGetVectorSize(type));
}

static void use_carrier(Translator *t, Passing *passing, LLVMTypeRef lane) {
  const bool is_plain = passing->kind == PASS_DIRECT &&
                        (passing->type->kind == TYPE_FLOAT || passing->type->kind == TYPE_VECTOR);
  if (!is_plain && passing->kind != PASS_COERCED)
    return;
  LLVMTypeRef type = is_plain ? value_type(t, passing->type) : passing->llvm_type;
  passing->llvm_type = carrier_of(t, type, lane);
  if (passing->llvm_type != type)
    passing->kind = PASS_COERCED;
}

void pass_guest_halves(Translator *t, Signature *signature) {
  const char *feature = t->convention->half_feature;
  if (!t->lowering->guest || !feature)
    return;
  LLVMTypeRef lane = meets_features(t->settings->processor.features, feature, NULL)
                         ? LLVMHalfTypeInContext(t->context)
                         : LLVMInt16TypeInContext(t->context);
  use_carrier(t, &signature->result, lane);
  for (unsigned i = 0; i < signature->count; i++)
    use_carrier(t, &signature->arguments[i], lane);
}
