/* A meaning is emitted anew for each value of its immediates. Variants with the same instructions
 * have one shape, and differ only in their constants. So each shape becomes one function, which
 * takes its constants from tables. */
#include "tool/export/export.h"

enum { MOST_CHOICES = 1 << 14 };

typedef struct {
  size_t operand;
  unsigned parameter;
  billow_parameter described;
  int64_t first;
  uint64_t count; /* from the least value to the greatest */
} Immediate;

/* A place where variants may differ. */
typedef struct {
  LLVMValueRef instruction;
  int operand; /* -1 for a shuffle's sources */
} Slot;

typedef struct {
  LLVMValueRef function; /* the first variant */
  GArray *slots;
  GPtrArray *rows;   /* a GPtrArray with a constant for each slot */
  GHashTable *known; /* from the bytes of a row to its number, plus one */
} Shape;

typedef struct {
  Export *export;
  LLVMBuilderRef builder;
  GArray *immediates;
  uint64_t choice_count;
  GPtrArray *shapes;
  GHashTable *numbers;        /* from the text of a shape to its number, plus one */
  guint16 *shape_of, *row_of; /* for each choice */
} Merger;

static LLVMValueRef number_like(LLVMValueRef beside, unsigned bits, uint64_t number) {
  return LLVMConstInt(LLVMIntTypeInContext(LLVMGetValueContext(beside), bits), number, false);
}

static LLVMValueRef sources_of(LLVMValueRef shuffle) {
  g_autofree LLVMValueRef *lanes = g_new(LLVMValueRef, LLVMGetNumMaskElements(shuffle));
  for (unsigned i = 0; i < LLVMGetNumMaskElements(shuffle); i++)
    lanes[i] = number_like(shuffle, 8, (uint64_t)LLVMGetMaskValue(shuffle, i));
  return LLVMConstVector(lanes, LLVMGetNumMaskElements(shuffle));
}

static bool may_vary(LLVMValueRef instruction, LLVMValueRef operand) {
  return LLVMIsConstant(operand) && !LLVMIsAConstantExpr(operand) &&
         element_bits(LLVMTypeOf(operand)) && element_bits(LLVMTypeOf(operand)) <= 64 &&
         !LLVMIsAAllocaInst(instruction) && !LLVMIsASwitchInst(instruction) &&
         (!LLVMIsAIntrinsicInst(instruction) || LLVMTypeOf(operand) == LLVMTypeOf(instruction));
}

static void add_key(GByteArray *key, const void *part) {
  g_byte_array_append(key, (const guint8 *)&part, sizeof part);
}

/* All that is no slot: each instruction's kind and type, and where its operands come from. */
static GBytes *read_variant(LLVMValueRef function, GArray *slots, GPtrArray *row) {
  g_autoptr(GPtrArray) steps = instructions_of(function);
  g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    g_hash_table_insert(numbers, LLVMGetParam(function, i),
                        GUINT_TO_POINTER(1 + g_hash_table_size(numbers)));
  for (unsigned i = 0; i < steps->len; i++) {
    g_hash_table_insert(numbers, steps->pdata[i],
                        GUINT_TO_POINTER(1 + BILLOW_MAX_OPERANDS + 2 * i));
    g_hash_table_insert(numbers, LLVMGetInstructionParent(steps->pdata[i]),
                        GUINT_TO_POINTER(2 + BILLOW_MAX_OPERANDS + 2 * i));
  }
  GByteArray *key = g_byte_array_new();
  for (unsigned n = 0; n < steps->len; n++) {
    LLVMValueRef step = steps->pdata[n];
    add_key(key, GUINT_TO_POINTER(LLVMGetInstructionOpcode(step) | LLVMGetICmpPredicate(step) << 8 |
                                  LLVMGetFCmpPredicate(step) << 16));
    add_key(key, LLVMIsAAllocaInst(step)          ? LLVMGetAllocatedType(step)
                 : LLVMIsAGetElementPtrInst(step) ? LLVMGetGEPSourceElementType(step)
                                                  : LLVMTypeOf(step));
    for (unsigned i = 0; (LLVMIsAExtractValueInst(step) || LLVMIsAInsertValueInst(step)) &&
                         i < LLVMGetNumIndices(step);
         i++)
      add_key(key, GUINT_TO_POINTER(LLVMGetIndices(step)[i]));
    for (unsigned i = 0; LLVMIsAPHINode(step) && i < LLVMCountIncoming(step); i++)
      add_key(key, g_hash_table_lookup(numbers, LLVMGetIncomingBlock(step, i)));
    for (int i = LLVMIsAShuffleVectorInst(step) ? -1 : 0; i < LLVMGetNumOperands(step); i++) {
      LLVMValueRef operand = i < 0 ? sources_of(step) : LLVMGetOperand(step, (unsigned)i);
      const bool is_slot = may_vary(step, operand);
      const void *number = g_hash_table_lookup(numbers, operand);
      add_key(key, is_slot ? (void *)LLVMTypeOf(operand) : number ? number : operand);
      if (is_slot) {
        g_array_append_val(slots, ((Slot){step, i}));
        g_ptr_array_add(row, operand);
      }
    }
  }
  return g_byte_array_free_to_bytes(key);
}

static GHashTable *new_table_of_bytes(void) {
  return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

/* Returns its number, which is `next` if it is new. */
static unsigned number_for(GHashTable *numbers, GBytes *key, unsigned next) {
  const unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
  g_hash_table_insert(numbers, key, GUINT_TO_POINTER(known ? known : next + 1));
  return known ? known - 1 : next;
}

static void add_variant(Merger *merger, LLVMValueRef function, uint64_t choice) {
  g_autoptr(GArray) slots = g_array_new(false, false, sizeof(Slot));
  g_autoptr(GPtrArray) row = g_ptr_array_new();
  const unsigned number =
      number_for(merger->numbers, read_variant(function, slots, row), merger->shapes->len);
  if (number == merger->shapes->len)
    g_ptr_array_add(merger->shapes, g_memdup2(&(Shape){function, g_steal_pointer(&slots),
                                                       g_ptr_array_new(), new_table_of_bytes()},
                                              sizeof(Shape)));
  else
    LLVMDeleteFunction(function);
  const Shape *shape = merger->shapes->pdata[number];
  merger->shape_of[choice] = (guint16)number;
  merger->row_of[choice] = (guint16)number_for(
      shape->known, g_bytes_new(row->pdata, row->len * sizeof(void *)), shape->rows->len);
  if (merger->row_of[choice] == shape->rows->len)
    g_ptr_array_add(shape->rows, g_steal_pointer(&row));
}

/* The last immediate changes fastest. False if one of them does not take its value. */
static bool fix_choice(const Merger *merger, uint64_t choice, Example *fixed) {
  bool is_taken = true;
  for (unsigned n = merger->immediates->len; n--;) {
    const Immediate *immediate = &g_array_index(merger->immediates, Immediate, n);
    const billow_parameter *described = &immediate->described;
    const int64_t number = immediate->first + (int64_t)(choice % immediate->count);
    choice /= immediate->count;
    bool is_in_range = !described->range_count;
    for (const billow_range *range = described->ranges;
         range < described->ranges + described->range_count; range++)
      is_in_range |= number >= range->first && number <= range->last &&
                     (number - range->first) % range->step == 0;
    is_taken &= is_in_range;
    fixed->operands[immediate->operand] = (billow_operand){
        .value = LLVMConstInt(described->type, (uint64_t)number, true), .flags = described->flags};
  }
  return is_taken;
}

/* A value out of range counts as some other, so that no table is overrun. */
static LLVMValueRef build_choice(const Merger *merger, LLVMValueRef function) {
  LLVMBuilderRef builder = merger->builder;
  LLVMValueRef choice = NULL;
  for (unsigned n = 0; n < merger->immediates->len; n++) {
    const Immediate *immediate = &g_array_index(merger->immediates, Immediate, n);
    LLVMValueRef count = number_like(function, 32, immediate->count);
    LLVMValueRef own = LLVMBuildIntCast2(builder, LLVMGetParam(function, immediate->parameter),
                                         LLVMTypeOf(count), immediate->first < 0, "");
    own = immediate->first ? LLVMBuildSub(builder, own,
                                          number_like(function, 32, (uint32_t)immediate->first), "")
                           : own;
    own = LLVMBuildURem(builder, own, count, "");
    choice =
        choice ? LLVMBuildAdd(builder, LLVMBuildMul(builder, choice, count, ""), own, "") : own;
  }
  return choice;
}

/* A table holds integers of whole bytes, with the lanes of each member in a row. */
static LLVMValueRef look_up(const Merger *merger, const GPtrArray *members, LLVMValueRef index) {
  LLVMTypeRef type = LLVMTypeOf(members->pdata[0]);
  LLVMTypeRef exact = LLVMIntTypeInContext(merger->export->context, element_bits(type));
  LLVMTypeRef stored = LLVMIntTypeInContext(merger->export->context,
                                            MAX(8, 1U << g_bit_storage(element_bits(type) - 1)));
  LLVMBuilderRef builder = merger->builder;
  g_autoptr(GPtrArray) lanes = g_ptr_array_new();
  for (unsigned n = 0; n < members->len; n++)
    for (unsigned i = 0; i < lane_count(type); i++) {
      LLVMValueRef lane =
          is_vector_type(type) ? LLVMGetAggregateElement(members->pdata[n], i) : members->pdata[n];
      g_ptr_array_add(lanes,
                      LLVMBuildZExtOrBitCast(builder, LLVMConstBitCast(lane, exact), stored, ""));
    }
  LLVMValueRef contents = LLVMConstArray2(stored, (LLVMValueRef *)lanes->pdata, lanes->len);
  LLVMValueRef table = g_hash_table_lookup(merger->export->functions, contents);
  if (!table) {
    table = LLVMAddGlobal(merger->export->module, LLVMTypeOf(contents), "billow.table");
    LLVMSetInitializer(table, contents);
    LLVMSetGlobalConstant(table, true);
    LLVMSetLinkage(table, LLVMPrivateLinkage);
    g_hash_table_insert(merger->export->functions, contents, table);
  }
  LLVMTypeRef member = is_vector_type(type) ? LLVMVectorType(stored, lane_count(type)) : stored;
  LLVMValueRef address =
      LLVMBuildGEP2(builder, LLVMArrayType2(stored, lane_count(type)), table, &index, 1, "");
  LLVMValueRef loaded = LLVMBuildLoad2(builder, member, address, "");
  LLVMSetAlignment(loaded, 1);
  return LLVMBuildBitCast(
      builder,
      LLVMBuildTruncOrBitCast(
          builder, loaded, is_vector_type(type) ? LLVMVectorType(exact, lane_count(type)) : exact,
          ""),
      type, "");
}

static LLVMValueRef look_up_choice(const Merger *merger, const guint16 *numbers,
                                   LLVMValueRef function) {
  g_autoptr(GPtrArray) members = g_ptr_array_new();
  bool is_identity = true;
  for (uint64_t choice = 0; choice < merger->choice_count; choice++) {
    g_ptr_array_add(members, number_like(function, 16, numbers[choice]));
    is_identity &= numbers[choice] == choice;
  }
  LLVMValueRef choice = build_choice(merger, function);
  return is_identity ? choice
                     : LLVMBuildZExt(merger->builder, look_up(merger, members, choice),
                                     LLVMTypeOf(choice), "");
}

static void shuffle_late(const Merger *merger, LLVMValueRef shuffle, LLVMValueRef sources) {
  LLVMValueRef operands[] = {LLVMGetOperand(shuffle, 0), LLVMGetOperand(shuffle, 1), sources};
  LLVMTypeRef types[] = {LLVMTypeOf(operands[0]), LLVMTypeOf(operands[1]), LLVMTypeOf(sources)};
  LLVMTypeRef type = LLVMFunctionType(LLVMTypeOf(shuffle), types, 3, false);
  LLVMPositionBuilderBefore(merger->builder, shuffle);
  LLVMReplaceAllUsesWith(shuffle,
                         LLVMBuildCall2(merger->builder, type,
                                        LLVMAddFunction(merger->export->module, LATE_SHUFFLE, type),
                                        operands, 3, ""));
  LLVMInstructionEraseFromParent(shuffle);
}

/* Backwards, since a shuffle's sources come before its operands and replace it. */
static void use_tables(const Merger *merger, unsigned number) {
  const Shape *shape = merger->shapes->pdata[number];
  if (shape->rows->len == 1)
    return;
  g_autofree guint16 *rows = g_new0(guint16, merger->choice_count);
  for (uint64_t choice = 0; choice < merger->choice_count; choice++)
    rows[choice] = merger->shape_of[choice] == number ? merger->row_of[choice] : 0;
  LLVMPositionBuilderBefore(merger->builder,
                            LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(shape->function)));
  LLVMValueRef row = look_up_choice(merger, rows, shape->function);
  g_autofree LLVMValueRef *values = g_new0(LLVMValueRef, shape->slots->len);
  for (unsigned i = 0; i < shape->slots->len; i++) {
    g_autoptr(GPtrArray) column = g_ptr_array_new();
    bool varies = false;
    for (unsigned n = 0; n < shape->rows->len; n++) {
      g_ptr_array_add(column, ((GPtrArray *)shape->rows->pdata[n])->pdata[i]);
      varies |= column->pdata[n] != column->pdata[0];
    }
    values[i] = varies ? look_up(merger, column, row) : NULL;
  }
  for (unsigned i = shape->slots->len; i--;) {
    const Slot slot = g_array_index(shape->slots, Slot, i);
    if (values[i] && slot.operand < 0)
      shuffle_late(merger, slot.instruction, values[i]);
    else if (values[i])
      LLVMSetOperand(slot.instruction, (unsigned)slot.operand, values[i]);
  }
}

static LLVMValueRef build_dispatcher(const Merger *merger, const char *name) {
  LLVMValueRef first = ((Shape *)merger->shapes->pdata[0])->function;
  LLVMTypeRef type = LLVMGlobalGetValueType(first);
  LLVMValueRef function = LLVMAddFunction(merger->export->module, "", type);
  LLVMValueRef parameters[BILLOW_MAX_OPERANDS];
  LLVMGetParams(function, parameters);
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    LLVMSetValueName2(parameters[i], name_of_value(LLVMGetParam(first, i)),
                      strlen(name_of_value(LLVMGetParam(first, i))));
  LLVMBasicBlockRef entry = LLVMAppendBasicBlockInContext(merger->export->context, function, "");
  LLVMValueRef jump = NULL;
  for (unsigned number = 0; number < merger->shapes->len; number++) {
    LLVMValueRef callee = ((Shape *)merger->shapes->pdata[number])->function;
    const char *own_name = text_of("billow.%s.case%u", name, number);
    LLVMSetValueName2(callee, own_name, strlen(own_name));
    LLVMSetLinkage(callee, LLVMInternalLinkage);
    LLVMBasicBlockRef arm = LLVMAppendBasicBlockInContext(merger->export->context, function, "");
    LLVMPositionBuilderAtEnd(merger->builder, entry);
    if (jump)
      LLVMAddCase(jump, number_like(function, 32, number), arm);
    else
      jump = LLVMBuildSwitch(merger->builder, look_up_choice(merger, merger->shape_of, function),
                             arm, merger->shapes->len);
    LLVMPositionBuilderAtEnd(merger->builder, arm);
    LLVMValueRef call =
        LLVMBuildCall2(merger->builder, type, callee, parameters, LLVMCountParams(function), "");
    (void)(LLVMTypeIsSized(LLVMTypeOf(call)) ? LLVMBuildRet(merger->builder, call)
                                             : LLVMBuildRetVoid(merger->builder));
  }
  return function;
}

/* A vendor's intrinsic may pass any value on, so one function serves all the forms. */
static void add_ranges_of_namesakes(const billow_target *target, const billow_builtin *form,
                                    LLVMContextRef context, Immediate *immediate) {
  billow_parameter *all = &immediate->described;
  while ((form = next_by_range(target, form, context)) != NULL) {
    billow_parameter own;
    (void)billow_builtin_parameter(target, form, context, NULL, immediate->operand, &own, NULL);
    for (size_t i = 0; i < own.range_count && all->range_count < BILLOW_MAX_RANGES; i++)
      all->ranges[all->range_count++] = own.ranges[i];
  }
}

static void find_immediates(Merger *merger, const billow_target *target, const billow_builtin *form,
                            const Example *example) {
  Immediate next = {0};
  for (; next.operand < example->count; next.operand++) {
    if (!LLVMIsPoison(example->operands[next.operand].value))
      continue;
    const billow_parameter *described = &next.described;
    (void)billow_builtin_parameter(target, form, merger->export->context, NULL, next.operand,
                                   &next.described, NULL);
    /* One with no range is often unused, as an alignment is. */
    if (described->kind == BILLOW_IMMEDIATE &&
        (described->range_count || element_bits(described->type) <= 8)) {
      add_ranges_of_namesakes(target, form, merger->export->context, &next);
      int64_t last = described->range_count ? 0 : UINT8_MAX >> (8 - element_bits(described->type));
      next.first = 0;
      for (size_t i = 0; i < described->range_count; i++) {
        next.first = i ? MIN(next.first, described->ranges[i].first) : described->ranges[i].first;
        last = i ? MAX(last, described->ranges[i].last) : described->ranges[i].last;
      }
      next.count = MIN((uint64_t)last - (uint64_t)next.first, MOST_CHOICES) + 1;
      merger->choice_count = MIN(merger->choice_count * next.count, MOST_CHOICES + 1);
      g_array_append_val(merger->immediates, next);
    }
    next.parameter++;
  }
}

LLVMValueRef merge_variants(Export *export, const billow_target *target, const billow_builtin *form,
                            const Example *example, VariantMaker *make, void *data,
                            billow_error *error) {
  Merger merger = {export, .immediates = g_array_new(false, false, sizeof(Immediate)),
                   .choice_count = 1, .shapes = g_ptr_array_new(), .numbers = new_table_of_bytes()};
  find_immediates(&merger, target, form, example);
  if (merger.choice_count > MOST_CHOICES) {
    *error = (billow_error){BILLOW_CANNOT_LOWER, -1, "its immediates have too many values"};
    return NULL;
  }
  g_autofree guint16 *shape_of = merger.shape_of = g_new0(guint16, merger.choice_count);
  g_autofree guint16 *row_of = merger.row_of = g_new0(guint16, merger.choice_count);
  for (uint64_t choice = 0; choice < merger.choice_count; choice++) {
    Example fixed = {.count = example->count};
    if (!fix_choice(&merger, choice, &fixed))
      continue;
    LLVMValueRef variant = make(data, &fixed, error);
    if (!variant)
      return NULL;
    add_variant(&merger, variant, choice);
  }
  merger.builder = LLVMCreateBuilderInContext(export->context);
  for (unsigned number = 0; number < merger.shapes->len; number++)
    use_tables(&merger, number);
  const char *name = billow_builtin_name(form);
  LLVMValueRef function =
      merger.shapes->len == 1
          ? ((Shape *)merger.shapes->pdata[0])->function
          : build_dispatcher(
                &merger, name + (g_str_has_prefix(name, "__builtin_") ? strlen("__builtin_") : 0));
  LLVMDisposeBuilder(merger.builder);
  return function;
}
