/* Casts, and conversions between C's scalar types. */
#include "translate/checks/checks.h"
#include "translate/target/target.h"

LLVMValueRef null_pointer(Translator *t, Type *type) {
  LLVMValueRef special = t->dialect->null_pointer ? t->dialect->null_pointer(t, type) : NULL;
  return special ? special : LLVMConstNull(value_type(t, type));
}

bool has_special_null(Translator *t, Type *type) {
  type = without_atomic(type);
  if (!t->dialect->null_pointer)
    return false;
  if (type->kind == TYPE_POINTER)
    return t->dialect->null_pointer(t, type) != NULL;
  if (type->kind != TYPE_RECORD)
    return is_aggregate(type) && has_special_null(t, type->inner);
  const Record *record = ast_record(t->unit, type);
  for (unsigned i = 0; i < record->field_count; i++) {
    if (has_special_null(t, record->fields[i].type))
      return true;
    if (record->is_union && !is_padding_field(&record->fields[i]))
      break;
  }
  return false;
}

static LLVMTypeRef with_lanes_of(const Type *shape, LLVMTypeRef lane) {
  return shape->kind == TYPE_SCALABLE ? LLVMScalableVectorType(lane, shape->scaled_lanes)
         : shape->kind == TYPE_VECTOR ? LLVMVectorType(lane, (unsigned)shape->count)
                                      : lane;
}

LLVMValueRef splat(Translator *t, LLVMValueRef scalar, const Type *shape) {
  LLVMValueRef empty = LLVMGetPoison(with_lanes_of(shape, LLVMTypeOf(scalar)));
  LLVMValueRef first = LLVMBuildInsertElement(t->builder, empty, scalar, LLVMConstNull(t->i64), "");
  return LLVMBuildShuffleVector(t->builder, first, empty,
                                LLVMConstNull(with_lanes_of(shape, t->i32)), "");
}

LLVMValueRef is_nonzero(Translator *t, LLVMValueRef value, Type *type) {
  type = without_atomic(type);
  LLVMTypeRef llvm_type = LLVMTypeOf(value);
  if (type->kind == TYPE_COMPLEX) {
    LLVMValueRef real = is_nonzero(t, complex_part(t, value, 0), type->inner);
    return LLVMBuildOr(t->builder, real, is_nonzero(t, complex_part(t, value, 1), type->inner), "");
  }
  if (scalar_of(type)->kind == TYPE_BOOL)
    return value;
  if (scalar_of(type)->kind == TYPE_FLOAT)
    return LLVMBuildFCmp(t->builder, LLVMRealUNE, value, LLVMConstNull(llvm_type), "");
  /* Most conditions are comparisons, which C has just widened to int. */
  if (LLVMIsAZExtInst(value) && LLVMTypeOf(LLVMGetOperand(value, 0)) == t->i1)
    return LLVMGetOperand(value, 0);
  return LLVMBuildICmp(
      t->builder, LLVMIntNE, value,
      type->kind == TYPE_POINTER ? null_pointer(t, type) : LLVMConstNull(llvm_type), "");
}

static LLVMValueRef convert_complex(Translator *t, LLVMValueRef value, Type *from, Type *to) {
  if (to->kind != TYPE_COMPLEX)
    return convert(t, complex_part(t, value, 0), from->inner, to);
  if (from->kind != TYPE_COMPLEX)
    return make_complex(t, convert(t, value, from, to->inner),
                        LLVMConstNull(value_type(t, to->inner)));
  LLVMValueRef real = convert(t, complex_part(t, value, 0), from->inner, to->inner);
  return make_complex(t, real, convert(t, complex_part(t, value, 1), from->inner, to->inner));
}

static LLVMValueRef convert_float(Translator *t, LLVMValueRef value, Type *from, Type *to) {
  /* Between the two 16-bit formats, by way of one that holds both. */
  if (scalar_of(from)->format <= FLOAT_BFLOAT && scalar_of(to)->format <= FLOAT_BFLOAT) {
    value = LLVMBuildFPExt(t->builder, value,
                           with_lanes_of(from, LLVMFloatTypeInContext(t->context)), "");
  } else if (scalar_of(from)->format >= FLOAT_QUAD && scalar_of(to)->format >= FLOAT_QUAD) {
    error_at(t, t->location, "billow cannot convert between the two 128-bit float formats");
    return error_value(t, to);
  }
  return LLVMBuildFPCast(t->builder, value, value_type(t, to), "");
}

static bool is_integral(const Type *type) {
  return type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL;
}

/* Vectors are converted lane by lane. */
LLVMValueRef convert(Translator *t, LLVMValueRef value, Type *from, Type *to) {
  from = without_atomic(from);
  to = without_atomic(to);
  LLVMTypeRef type = value_type(t, to);
  const Type *source = scalar_of(from);
  const Type *target = scalar_of(to);
  LLVMBuilderRef builder = t->builder;
  if (target->kind == TYPE_BOOL)
    return is_nonzero(t, value, from);
  if (LLVMTypeOf(value) == type)
    return value;
  if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER && value == null_pointer(t, from))
    return null_pointer(t, to);
  if (from->kind == TYPE_COMPLEX || to->kind == TYPE_COMPLEX)
    return convert_complex(t, value, from, to);
  if (from->count != to->count && from->size == to->size)
    return LLVMBuildBitCast(builder, value, type, "");
  if (is_integral(source) && is_integral(target))
    return LLVMBuildIntCast2(builder, value, type, source->is_signed, "");
  if (is_integral(source) && target->kind == TYPE_FLOAT)
    return LLVMBuildCast(builder, source->is_signed ? LLVMSIToFP : LLVMUIToFP,
                         guard_from_folding(t, value), type, "");
  if (source->kind == TYPE_FLOAT && is_integral(target))
    return LLVMBuildCast(builder, target->is_signed ? LLVMFPToSI : LLVMFPToUI, value, type, "");
  if (source->kind == TYPE_FLOAT && target->kind == TYPE_FLOAT)
    return convert_float(t, value, from, to);
  if (is_integral(source) && target->kind == TYPE_POINTER)
    return LLVMBuildIntToPtr(
        builder,
        LLVMBuildIntCast2(builder, value, integer_type(t, 8 * to->size), source->is_signed, ""),
        type, "");
  if (source->kind == TYPE_POINTER && (is_integral(target) || target->kind == TYPE_POINTER))
    return LLVMBuildPointerCast(builder, value, type, "");
  error_at(t, t->location, "billow cannot convert '%s' to '%s'", ast_type_name(t->unit, from),
           ast_type_name(t->unit, to));
  return error_value(t, to);
}

/* True if the value fills its bytes, so that a bitcast does what memory would. */
static bool fills_its_bytes(Translator *t, Type *type) {
  const Type *scalar = scalar_of(type);
  return (scalar->kind == TYPE_INTEGER || scalar->kind == TYPE_FLOAT) &&
         type->kind != TYPE_ATOMIC &&
         LLVMSizeOfTypeInBits(t->layout, value_type(t, type)) == 8 * type->size;
}

static LLVMValueRef reinterpret(Translator *t, const Node *operand, Type *to) {
  Type *from = operand->type;
  if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER)
    return convert(t, emit_value(t, operand), from, to);
  if (from->kind == TYPE_SCALABLE && to->kind == TYPE_SCALABLE)
    return LLVMBuildBitCast(t->builder, emit_value(t, operand), value_type(t, to), "");
  if (from->kind == TYPE_SCALABLE || to->kind == TYPE_SCALABLE)
    return (to->kind == TYPE_SCALABLE ? fixed_to_scalable : scalable_to_fixed)(
        t, emit_value(t, operand), value_type(t, to));
  if (fills_its_bytes(t, from) && fills_its_bytes(t, to))
    return LLVMBuildBitCast(t->builder, emit_value(t, operand), value_type(t, to), "");
  Place place = emit_place(t, operand);
  if (place.kind != PLACE_MEMORY) {
    LLVMValueRef value = load_place(t, place);
    place = new_temporary(t, from);
    (void)store_place(t, place, value);
  }
  place = place_at_offset(t, place, 0, to);
  place.may_alias = true;
  return load_place(t, place);
}

LLVMValueRef emit_cast(Translator *t, const Node *node) {
  const Node *operand = node->children[0];
  Type *type = without_atomic(node->type);
  if (node->is_explicit)
    evaluate_bounds(t, type);
  if ((node->cast == CAST_NONE || node->cast == CAST_VALUE) && is_typed_by_operand(t, operand)) {
    Node call = *operand;
    call.type = operand->children[1]->type;
    return convert(t, emit_value(t, &call), call.type, type);
  }
  switch (node->cast) {
  case CAST_LOAD: {
    LLVMValueRef value = checked_load(t, operand, emit_accessed_place(t, node, ACCESS_LOAD));
    if (type->kind == TYPE_POINTER)
      assume_value_alignment(t, value, operand);
    return value;
  }
  case CAST_NONE:
    return emit_value(t, operand);
  case CAST_DECAY:
    return emit_place(t, operand).address;
  case CAST_BITS:
  case CAST_OBJECT_BITS:
    return reinterpret(t, operand, type);
  case CAST_BOOL_TO_MASK:
    return LLVMBuildSExtOrBitCast(t->builder, emit_value(t, operand), value_type(t, type), "");
  case CAST_NULL:
    emit_discarded(t, operand);
    return null_pointer(t, type);
  case CAST_SPLAT:
    return splat(t, emit_value(t, operand), type);
  case CAST_TO_VOID:
    emit_discarded(t, operand);
    return NULL;
  default: {
    LLVMValueRef value = emit_value(t, operand);
    set_location(t, node->location);
    LLVMValueRef result = checked_conversion(t, node, (Operand){operand->type, value}, type);
    return result == value ? result : with_float_options(result, node);
  }
  }
}
