/* Values and initializers that are known at compile time. Clang's evaluator gives the scalars;
 * arrays and records are put together here, in whatever LLVM type has the right bytes. */
#include "translate/builtins/builtins.h"
#include "translate/target/target.h"

enum {
  LONGEST_SPELLED_OUT_TAIL = 16
}; /* zero elements, before they become an array of their own */

typedef struct {
  Translator *t;
  bool is_required;
} Folder;

static LLVMValueRef fold_object(const Folder *folder, Type *type, const Node *node,
                                const Node *base);

/* ---- Scalars ---- */

static LLVMValueRef object_address(Translator *t, Handle expression) {
  const Node *node = ast_walk(t->unit, expression);
  if (node->kind == EXPR_STRING)
    return string_address(t, node);
  if (node->kind == EXPR_LABEL_ADDRESS && t->function)
    return label_address(t, node->decl);
  if (node->kind == EXPR_CALL &&
      find_syntax_builtin(node->decl->builtin.name) == core_foundation_string)
    return core_foundation_string(t, &(BuiltinCall){.arguments = node->children + 1});
  return node->kind == EXPR_COMPOUND_LITERAL && node->number ? static_literal_address(t, node)
                                                             : NULL;
}

static LLVMValueRef address_constant(Translator *t, Constant address, Type *type) {
  LLVMTypeRef result = value_type(t, type);
  LLVMValueRef offset = LLVMConstInt(t->size_type, (uint64_t)address.offset, true);
  if (!address.decl && !address.object && type->kind == TYPE_POINTER &&
      (uint64_t)address.offset == type->null_value)
    return null_pointer(t, type);
  if (!address.decl && !address.object)
    return type->kind == TYPE_POINTER ? LLVMConstIntToPtr(offset, result)
                                      : LLVMConstInt(result, (uint64_t)address.offset, true);
  Decl *decl = ast_declaration(t->unit, address.decl);
  if (decl && (!decl->has_static_storage || decl->is_thread_local || decl->register_name))
    return NULL;
  LLVMValueRef base = decl ? global_address(t, decl) : object_address(t, address.object);
  if (base && address.offset)
    base = LLVMConstGEP2(t->i8, base, &offset, 1);
  return base ? LLVMConstPointerCast(base, result) : NULL;
}

static LLVMValueRef label_difference(Translator *t, Constant difference, Type *type) {
  LLVMValueRef first = object_address(t, difference.object);
  LLVMValueRef second = object_address(t, difference.other_object);
  if (!first || !second || type->size > LLVMPointerSize(t->layout))
    return NULL;
  LLVMValueRef bytes =
      LLVMConstSub(LLVMConstPtrToInt(first, t->size_type), LLVMConstPtrToInt(second, t->size_type));
  return LLVMConstTruncOrBitCast(bytes, value_type(t, type));
}

static LLVMValueRef scalar_constant(Translator *t, const Constant *constant, Type *type) {
  LLVMTypeRef llvm_type = value_type(t, type);
  if (constant->kind == CONSTANT_ADDRESS)
    return address_constant(t, *constant, type);
  if (constant->kind == CONSTANT_LABEL_DIFFERENCE)
    return label_difference(t, *constant, type);
  if (constant->kind == CONSTANT_BITS && type->kind == TYPE_FLOAT)
    return LLVMConstFPFromBits(llvm_type, constant->words);
  if (constant->kind == CONSTANT_BITS)
    return type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL
               ? LLVMConstIntOfArbitraryPrecision(llvm_type, constant->count, constant->words)
               : NULL;
  g_autofree LLVMValueRef *parts = g_new(LLVMValueRef, constant->count);
  for (unsigned i = 0; i < constant->count; i++) {
    parts[i] = scalar_constant(t, &constant->parts[i], type->inner);
    if (!parts[i])
      return NULL;
  }
  return type->kind == TYPE_COMPLEX ? LLVMConstStructInContext(t->context, parts, 2, false)
                                    : LLVMConstVector(parts, constant->count);
}

LLVMValueRef fold_value(Translator *t, const Node *node, bool is_required) {
  Type *type = without_atomic(node->type);
  if (node->kind == EXPR_INTEGER || node->kind == EXPR_EMBED || node->kind == EXPR_ZERO)
    return emit_value(t, node);
  if (node->kind == EXPR_CAST && (!node->handle || node->cast == CAST_NONE)) {
    /* An element of an #embed, which Clang has no node for; or a value that becomes _Atomic. */
    LLVMValueRef operand = fold_value(t, node->children[0], is_required);
    return operand ? convert(t, operand, node->children[0]->type, type) : NULL;
  }
  if (is_aggregate(type) || type->kind == TYPE_VOID || type->kind == TYPE_UNSUPPORTED ||
      type->kind == TYPE_OPAQUE || type->kind == TYPE_SCALABLE)
    return NULL;
  const Constant *constant = ast_evaluate(t->unit, node, is_required);
  if (constant && t->dialect->doubts_folding && t->dialect->doubts_folding(t, node)) {
    if (!is_required)
      return NULL;
    error_at(t, node->location, "billow cannot be sure of this constant; compute it at run time");
  }
  return constant ? scalar_constant(t, constant, type) : NULL;
}

/* ---- Objects ---- */

/* The parts of an object, in the order of their offsets. */
typedef struct {
  Translator *t;
  GPtrArray *parts;
  uint64_t size;
  unsigned open_byte; /* bits of bit-fields at offset `size`, which are not yet a part */
  bool has_open_byte;
} Image;

static void add_part(Image *image, LLVMValueRef part) {
  g_ptr_array_add(image->parts, part);
  image->size += LLVMABISizeOfType(image->t->layout, LLVMTypeOf(part));
}

static void pad_to(Image *image, uint64_t offset) {
  if (image->has_open_byte && image->size < offset) {
    add_part(image, LLVMConstInt(image->t->i8, image->open_byte, false));
    image->open_byte = 0;
    image->has_open_byte = false;
  }
  if (image->size < offset)
    add_part(image, LLVMConstNull(LLVMArrayType2(image->t->i8, offset - image->size)));
}

static bool add_bits(Image *image, uint64_t bit_offset, unsigned width, LLVMValueRef value) {
  LLVMBuilderRef builder = image->t->builder;
  if (!LLVMIsAConstantInt(value))
    return false;
  value = LLVMBuildIntCast2(builder, value, integer_type(image->t, MAX(width, 1U)), false, "");
  for (unsigned done = 0; done < width;) {
    const unsigned at = (bit_offset + done) % 8;
    const unsigned count = MIN(8 - at, width - done);
    const bool starts_high = is_big_endian(image->t);
    LLVMValueRef rest = LLVMBuildLShr(
        builder, value,
        LLVMConstInt(LLVMTypeOf(value), starts_high ? width - done - count : done, false), "");
    const uint64_t byte =
        LLVMConstIntGetZExtValue(LLVMBuildIntCast2(builder, rest, image->t->i8, false, ""));
    pad_to(image, (bit_offset + done) / 8);
    image->open_byte |= (unsigned)(byte & ((1U << count) - 1))
                        << (starts_high ? 8 - at - count : at);
    image->has_open_byte = true;
    done += count;
  }
  return true;
}

static LLVMValueRef finish_image(Image *image, Type *type, bool is_valid) {
  Translator *t = image->t;
  pad_to(image, type->size);
  LLVMValueRef result = NULL;
  if (is_valid)
    result = LLVMConstStructInContext(t->context, (LLVMValueRef *)image->parts->pdata,
                                      image->parts->len, true);
  g_ptr_array_unref(image->parts);
  return result && LLVMIsNull(result) && image->size == type->size
             ? LLVMConstNull(memory_type(t, type))
             : result;
}

static LLVMValueRef fold_scalar_object(const Folder *folder, Type *type, const Node *node) {
  Translator *t = folder->t;
  LLVMValueRef value = fold_value(t, node, folder->is_required);
  if (!value)
    return NULL;
  /* The padding of three lanes is to be zero, like any other. */
  if (without_atomic(type)->count != 3 || scalar_of(type)->kind == TYPE_BOOL)
    value = to_memory(t, without_atomic(type), value);
  const uint64_t size = LLVMABISizeOfType(t->layout, LLVMTypeOf(value));
  if (size == type->size)
    return value;
  Image image = {.t = t, .parts = g_ptr_array_new()};
  if (size > type->size)
    return finish_image(&image, type, add_bits(&image, 0, (unsigned)(8 * type->size), value));
  add_part(&image, value);
  return finish_image(&image, type, true);
}

static LLVMValueRef fold_string(Translator *t, Type *type, const Node *string) {
  const uint64_t length = MIN(string->number, type->size);
  const uint64_t spelled_out =
      type->size - length <= LONGEST_SPELLED_OUT_TAIL * type->inner->size ? type->size : length;
  g_autofree char *bytes = g_malloc0(spelled_out + 1);
  memcpy(bytes, string->text, length);
  LLVMValueRef text = LLVMConstDataArray(memory_type(t, type->inner), bytes, spelled_out);
  if (spelled_out == type->size)
    return text;
  Image image = {.t = t, .parts = g_ptr_array_new()};
  add_part(&image, text);
  return finish_image(&image, type, true);
}

static const Node *look_through(const Folder *folder, const Node *node);

/* What a constant's list has for `whole.member` or `whole[index]`; else the expression itself. */
static const Node *listed_part(const Folder *folder, const Node *part) {
  Translator *t = folder->t;
  const Node *whole = part->children[0];
  if (whole->kind == EXPR_CAST && whole->cast == CAST_DECAY)
    whole = whole->children[0];
  const Node *list = look_through(folder, whole);
  if ((list->kind != EXPR_LIST && list->kind != EXPR_ZERO) || !is_aggregate(list->type))
    return part;
  uint64_t index = 0;
  if (part->kind == EXPR_SUBSCRIPT) {
    LLVMValueRef position = fold_value(t, part->children[1], true);
    if (!position || !LLVMIsAConstantInt(position))
      return part;
    index = LLVMConstIntGetZExtValue(position);
  } else if (list->type->kind == TYPE_RECORD) {
    const Record *record = ast_record(t->unit, list->type);
    if (record->is_union && list->count && list->number != part->number)
      return part;
    for (unsigned i = 0; i < part->number && !record->is_union; i++)
      index += !is_padding_field(&record->fields[i]);
  }
  if (index < list->count && list->children[index])
    return list->children[index];
  Node *zero = NEW(t, Node, 1);
  *zero = (Node){.kind = EXPR_ZERO, .type = part->type};
  return zero;
}

/* The list or the string behind a copy of a constant, of a part of one, or of a compound literal.
 */
static const Node *look_through(const Folder *folder, const Node *node) {
  while (node && is_aggregate(node->type)) {
    if ((node->kind == EXPR_CAST && (node->cast == CAST_LOAD || node->cast == CAST_NONE)) ||
        node->kind == EXPR_COMPOUND_LITERAL)
      node = node->children[0];
    else if (node->kind == EXPR_REFERENCE && folder->is_required && node->decl->is_read_only &&
             node->decl->contents && node->decl != folder->t->current)
      node = ast_walk(folder->t->unit, node->decl->contents);
    else if ((node->kind == EXPR_MEMBER || node->kind == EXPR_SUBSCRIPT) && folder->is_required) {
      const Node *part = listed_part(folder, node);
      return part == node ? node : look_through(folder, part);
    } else
      break;
  }
  return node;
}

/* The same member of the base of an override. A character of a string is made in `scratch`. */
static const Node *base_member(const Node *base, uint64_t index, Node *scratch) {
  if (!base || base->kind == EXPR_ZERO)
    return NULL;
  if (base->kind == EXPR_LIST)
    return index < base->count ? base->children[index] : NULL;
  const uint64_t size = base->type->inner->size;
  *scratch = (Node){.kind = EXPR_INTEGER, .type = base->type->inner};
  for (uint64_t i = 0; i < size && index * size + i < base->number; i++)
    scratch->number |= (uint64_t)(unsigned char)base->text[index * size + i] << 8 * i;
  return scratch;
}

static LLVMValueRef fold_array(const Folder *folder, Type *type, const Node *list,
                               const Node *base) {
  Translator *t = folder->t;
  const uint64_t listed = base && list->number ? type->count : MIN(list->count, type->count);
  const uint64_t count =
      type->count - listed <= LONGEST_SPELLED_OUT_TAIL || has_special_null(t, type) ? type->count
                                                                                    : listed;
  const Node keep = {.kind = EXPR_KEEP, .type = type->inner};
  Image image = {.t = t, .parts = g_ptr_array_sized_new((guint)count)};
  bool is_uniform = true;
  for (uint64_t i = 0; i < count; i++) {
    Node scratch;
    const Node *element = i < list->count ? list->children[i] : i < listed ? &keep : NULL;
    LLVMValueRef part = fold_object(folder, type->inner, element, base_member(base, i, &scratch));
    if (!part)
      return finish_image(&image, type, false);
    add_part(&image, part);
    is_uniform = is_uniform && LLVMTypeOf(part) == LLVMTypeOf(image.parts->pdata[0]);
  }
  if (!is_uniform || count == 0)
    return finish_image(&image, type, true);
  LLVMValueRef array =
      LLVMConstArray2(LLVMTypeOf(image.parts->pdata[0]), (LLVMValueRef *)image.parts->pdata, count);
  if (count == type->count) {
    g_ptr_array_unref(image.parts);
    return array;
  }
  g_ptr_array_set_size(image.parts, 0);
  g_ptr_array_add(image.parts, array);
  return finish_image(&image, type, true);
}

static bool add_field(const Folder *folder, Image *image, const Field *field, const Node *node,
                      const Node *base) {
  if (field->is_bit_field) {
    node = node && node->kind == EXPR_KEEP ? base : node;
    LLVMValueRef value = node ? fold_value(folder->t, node, folder->is_required) : NULL;
    return !node || (value && add_bits(image, field->bit_offset, field->bit_width, value));
  }
  /* A flexible array is as long as its initializer. */
  Type *type = node && !field->type->is_complete ? node->type : field->type;
  LLVMValueRef part = fold_object(folder, type, node, base);
  if (part) {
    pad_to(image, field->bit_offset / 8);
    add_part(image, part);
  }
  return part != NULL;
}

static LLVMValueRef fold_record(const Folder *folder, Type *type, const Node *list,
                                const Node *base) {
  const Record *record = ast_record(folder->t->unit, without_atomic(type));
  Image image = {.t = folder->t, .parts = g_ptr_array_new()};
  if (base && record->is_union && base->number != list->number)
    base = NULL;
  unsigned count = list->count;
  if (!count && has_special_null(folder->t, type))
    count = record->is_union ? 1 : record->field_count;
  bool is_valid = true;
  unsigned index = 0;
  for (unsigned i = record->is_union ? (unsigned)list->number : 0;
       i < record->field_count && index < count && is_valid; i++)
    if (!is_padding_field(&record->fields[i])) {
      Node scratch;
      is_valid =
          add_field(folder, &image, &record->fields[i], list->count ? list->children[index] : NULL,
                    base_member(base, index, &scratch));
      index++;
    }
  return finish_image(&image, type, is_valid);
}

static LLVMValueRef fold_union_cast(const Folder *folder, Type *type, const Node *member) {
  Image image = {.t = folder->t, .parts = g_ptr_array_new()};
  LLVMValueRef part = fold_object(folder, member->type, member, NULL);
  if (part)
    add_part(&image, part);
  return finish_image(&image, type, part != NULL);
}

static LLVMValueRef fold_zero(const Folder *folder, Type *type) {
  if (!has_special_null(folder->t, type))
    return LLVMConstNull(memory_type(folder->t, type));
  const Node empty = {.kind = is_aggregate(type) ? EXPR_LIST : EXPR_ZERO, .type = type};
  return fold_object(folder, type, &empty, NULL);
}

/* No node means zero. In an override, `base` is what the same object held before. */
static LLVMValueRef fold_object(const Folder *folder, Type *type, const Node *node,
                                const Node *base) {
  if (node && node->kind == EXPR_KEEP)
    return fold_object(folder, type, base, NULL);
  node = look_through(folder, node);
  if (!node || (node->kind == EXPR_ZERO && is_aggregate(type)))
    return fold_zero(folder, type);
  if (!is_aggregate(type))
    return fold_scalar_object(folder, type, node);
  base = look_through(folder, base);
  if (base && base->kind != EXPR_LIST && base->kind != EXPR_STRING && base->kind != EXPR_ZERO)
    return NULL;
  if (node->kind == EXPR_OVERRIDE)
    return fold_object(folder, type, node->children[1], node->children[0]);
  if (node->kind == EXPR_STRING)
    return fold_string(folder->t, type, node);
  if (node->kind == EXPR_CAST && node->cast == CAST_TO_UNION)
    return fold_union_cast(folder, type, node->children[0]);
  if (node->kind != EXPR_LIST || type->kind == TYPE_VLA)
    return NULL;
  return (type->kind == TYPE_ARRAY ? fold_array : fold_record)(folder, type, node, base);
}

LLVMValueRef fold_initializer(Translator *t, Type *type, const Node *node, bool is_required) {
  return fold_object(&(Folder){t, is_required}, type, node, NULL);
}

LLVMValueRef string_address(Translator *t, const Node *string) {
  LLVMValueRef address =
      anonymous_global(t, string->type, fold_string(t, string->type, string),
                       MAX(string->type->alignment, t->settings->least_global_alignment), true);
  debug_string(t, string, address);
  return address;
}

LLVMValueRef static_literal_address(Translator *t, const Node *literal) {
  LLVMValueRef address = g_hash_table_lookup(t->literals, literal->handle);
  if (address)
    return address;
  LLVMValueRef contents = fold_initializer(t, literal->type, literal->children[0], true);
  if (!contents) {
    error_at(t, literal->location, "billow cannot make a constant of this compound literal");
    contents = LLVMConstNull(memory_type(t, literal->type));
  }
  address = anonymous_global(t, literal->type, contents, literal->type->alignment, false);
  g_hash_table_insert(t->literals, (gpointer)literal->handle, address);
  return address;
}
