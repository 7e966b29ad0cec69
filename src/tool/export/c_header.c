/* The export as a C header: what every function may need, the functions, and their public names. */
#include "config.h"

#include "tool/export/c_writer.h"

static const char opening[] =
    "/* Meanings of builtins and intrinsics, exported by " PACKAGE_STRING ".\n"
    " *\n"
    " * This is C99 for a little-endian processor with two's complement integers and IEEE floats, "
    "in its\n"
    " * default rounding mode. A vector is a struct of lanes. Those hold unsigned bits, unless "
    "they are\n"
    " * floats or doubles. An immediate may be any value of its range, even at run time. The names "
    "are at\n"
    " * the end. */\n"
    "#ifndef %1$s\n#define %1$s\n\n"
    "#include <float.h>\n#include <stdint.h>\n#include <string.h>\n\n"
    "#if defined __BYTE_ORDER__ && defined __ORDER_BIG_ENDIAN__ && __BYTE_ORDER__ == "
    "__ORDER_BIG_ENDIAN__\n"
    "#error \"these meanings are for a little-endian processor\"\n#endif\n\n"
    "typedef char billow_needs_twos_complement[(int8_t)0xfe >> 1 == -1 ? 1 : -1];\n"
    "typedef unsigned char *billow_pointer;\n\n"
    "/* A lane that is masked off may have any address. */\n"
    "static inline billow_pointer billow_offset(billow_pointer p, int64_t count, uintptr_t size) "
    "{\n"
    "  return (billow_pointer)((uintptr_t)p + (uintptr_t)count * size);\n}\n\n"
    "static inline int64_t billow_signed(uint64_t x, int bits) {\n"
    "  return (int64_t)(x << (64 - bits)) >> (64 - bits);\n}\n";

static const char for_floats[] =
    "\n#if defined __FAST_MATH__ || (defined FLT_EVAL_METHOD && FLT_EVAL_METHOD == 2)\n"
    "#error \"these meanings need IEEE arithmetic: no -ffast-math, and on i386 "
    "-mfpmath=sse\"\n#endif\n\n"
    "/* The bits of `cases` stand for equal, greater, less and unordered. */\n"
    "static inline int billow_holds(int cases, double a, double b) {\n"
    "  return cases >> (a == b ? 0 : a > b ? 1 : a < b ? 2 : 3) & 1;\n}\n"
    "/* GCC 12 drops this rounding from a vector that is then widened again. */\n"
    "static inline float billow_narrow(double a) { volatile float x = (float)a; return x; }\n";

static const char for_one_float[] =
    "\nstatic inline %1$s billow_f%2$u(uint%2$u_t bits) { %1$s x; memcpy(&x, &bits, sizeof x); "
    "return x; }\n"
    "static inline uint%2$u_t billow_bits_f%2$u(%1$s x) { uint%2$u_t n; memcpy(&n, &x, sizeof n); "
    "return n; }\n"
    "static inline %1$s billow_negate_f%2$u(%1$s x) {\n"
    "  return billow_f%2$u(billow_bits_f%2$u(x) ^ (uint%2$u_t)1 << (%2$u - 1));\n}\n"
    "/* No compiler may fuse it with a sum. */\n"
    "static inline %1$s billow_product_f%2$u(%1$s a, %1$s b) { volatile %1$s x = a * b; return x; "
    "}\n";

static const char for_wide_integers[] =
    "\ntypedef struct { uint64_t low, high; } billow_u128;\n\n"
    "static inline billow_u128 billow_join(uint64_t high, uint64_t low) {\n"
    "  billow_u128 x;\n  x.low = low;\n  x.high = high;\n  return x;\n}\n"
    "static inline billow_u128 billow_widen(int64_t x) { return billow_join(x >> 63, x); }\n"
    "static inline billow_u128 billow_wide_and(billow_u128 a, billow_u128 b) {\n"
    "  return billow_join(a.high & b.high, a.low & b.low);\n}\n"
    "static inline billow_u128 billow_wide_or(billow_u128 a, billow_u128 b) {\n"
    "  return billow_join(a.high | b.high, a.low | b.low);\n}\n"
    "static inline billow_u128 billow_wide_xor(billow_u128 a, billow_u128 b) {\n"
    "  return billow_join(a.high ^ b.high, a.low ^ b.low);\n}\n"
    "static inline billow_u128 billow_wide_add(billow_u128 a, billow_u128 b) {\n"
    "  return billow_join(a.high + b.high + (a.low + b.low < a.low), a.low + b.low);\n}\n"
    "static inline billow_u128 billow_wide_sub(billow_u128 a, billow_u128 b) {\n"
    "  return billow_join(a.high - b.high - (a.low < b.low), a.low - b.low);\n}\n"
    "static inline billow_u128 billow_wide_mul(billow_u128 a, billow_u128 b) {\n"
    "  uint64_t a0 = (uint32_t)a.low, a1 = a.low >> 32, b0 = (uint32_t)b.low, b1 = b.low >> 32;\n"
    "  uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (uint32_t)first;\n"
    "  return billow_join(a1 * b1 + (first >> 32) + (second >> 32) + a.high * b.low + a.low * "
    "b.high,\n"
    "                     a.low * b.low);\n}\n"
    "static inline billow_u128 billow_wide_shl(billow_u128 a, billow_u128 count) {\n"
    "  int n = count.low & 63;\n"
    "  if (count.low & 64) return billow_join(a.low << n, 0);\n"
    "  return billow_join(a.high << n | a.low >> 1 >> (63 - n), a.low << n);\n}\n"
    "static inline billow_u128 billow_wide_shr(billow_u128 a, billow_u128 count) {\n"
    "  int n = count.low & 63;\n"
    "  if (count.low & 64) return billow_join(0, a.high >> n);\n"
    "  return billow_join(a.high >> n, a.low >> n | a.high << 1 << (63 - n));\n}\n"
    "static inline billow_u128 billow_wide_sar(billow_u128 a, billow_u128 count) {\n"
    "  billow_u128 sign = billow_widen((int64_t)a.high >> 63);\n"
    "  return billow_wide_xor(billow_wide_shr(billow_wide_xor(a, sign), count), sign);\n}\n"
    "static inline int billow_wide_order(billow_u128 a, billow_u128 b, uint64_t is_signed) {\n"
    "  if (a.high == b.high) return (a.low > b.low) - (a.low < b.low);\n"
    "  return (a.high ^ is_signed << 63) > (b.high ^ is_signed << 63) ? 1 : -1;\n}\n";

typedef struct {
  CWriter writer;
  GString *names;
} Header;

/* The vendor's own name for it, such as __m128i, if the prototype has one. */
static const char *public_type(Header *header, const billow_parameter *parameter, LLVMTypeRef type,
                               const char *in_prototype) {
  if (has_pointer_lanes(type))
    return parameter->flags & BILLOW_CONST ? "const void *" : "void *";
  const char *own = c_type(&header->writer, type);
  if (!is_vector_type(type) && has_integer_lanes(type) && element_bits(type) <= 64 &&
      !(parameter->flags & BILLOW_UNSIGNED))
    own += strlen("u");
  g_auto(GStrv) words = first_groups(
      "^(?:const )?((?!u?int\\d+_t|size_t|uintptr_t)(?:__m\\w+|[a-z]\\w+_t))(?: \\w+)?$",
      in_prototype ? in_prototype : "");
  if (!*words)
    return own;
  if (g_hash_table_add(header->writer.written, (gpointer)g_intern_string(*words)))
    g_string_append_printf(header->writer.types, "typedef %s %s;\n", own, *words);
  return g_intern_string(*words);
}

/* The result, and then each parameter. */
static GStrv split_prototype(const billow_builtin *form) {
  const char *prototype = billow_builtin_prototype(form);
  return g_regex_split_simple(" \\(|, |\\)$", prototype ? prototype : "", 0, 0);
}

/* Returns its name. A type flag is taken and ignored. */
static const char *write_wrapper(Header *header, const Exported *exported, const char *body) {
  LLVMContextRef context = header->writer.export->context;
  g_auto(GStrv) parts = split_prototype(exported->form);
  const unsigned part_count = g_strv_length(parts);
  billow_parameter parameter;
  const char *parameters = "";
  const char *arguments = "";
  for (unsigned i = 0, own = 0; !billow_builtin_parameter(exported->target, exported->form, context,
                                                          NULL, i, &parameter, NULL);
       i++) {
    const bool is_flag = parameter.kind == BILLOW_TYPE_FLAG;
    const char *type =
        public_type(header, &parameter,
                    is_flag ? parameter.type : LLVMTypeOf(LLVMGetParam(exported->function, own++)),
                    i + 1 < part_count ? parts[i + 1] : NULL);
    parameters = text_of("%s%s%s%sx%u", parameters, i ? ", " : "", type,
                         parameter.kind == BILLOW_POINTER ? "" : " ", i);
    if (!is_flag)
      arguments = text_of("%s%s%sx%u", arguments, *arguments ? ", " : "",
                          has_pointer_lanes(LLVMTypeOf(LLVMGetParam(exported->function, own - 1)))
                              ? "(billow_pointer)"
                              : "",
                          i);
  }
  (void)billow_builtin_result(exported->target, exported->form, context, NULL, &parameter, NULL);
  LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(exported->function));
  const char *name = text_of("%s_call", body);
  g_autoptr(GString) text = g_string_new("");
  add_c_line(text, "static inline %s %s(%s) { %s%s(%s); }",
             public_type(header, &parameter, result, *parts), name,
             *parameters ? parameters : "void", LLVMTypeIsSized(result) ? "return " : "", body,
             arguments);
  g_string_append(header->names, text->str + strspn(text->str, " "));
  return name;
}

/* The condition, on a macro's parameters, under which a form is the one that is meant. NULL if only
 * types could tell. */
static const char *condition_for(const Header *header, const Exported *exported) {
  billow_parameter parameter;
  const char *condition = NULL;
  for (unsigned i = 0;
       !billow_builtin_parameter(exported->target, exported->form, header->writer.export->context,
                                 NULL, i, &parameter, NULL);
       i++)
    if (parameter.range_count)
      condition = text_of("%s%s(x%u) >= %lld && (x%u) <= %lld", condition ? condition : "",
                          condition ? " && " : "", i, (long long)parameter.ranges[0].first, i,
                          (long long)parameter.ranges[parameter.range_count - 1].last);
  return condition;
}

/* Forms with one signature are told apart by their immediates. Others are numbered. */
static void write_name(Header *header, const Exported *forms, unsigned count) {
  const char *name = c_identifier(forms->name);
  const char *choice = "";
  bool can_choose = count > 1;
  for (unsigned i = 0; i < count; i++)
    can_choose =
        can_choose &&
        LLVMGlobalGetValueType(forms[i].function) == LLVMGlobalGetValueType(forms->function) &&
        condition_for(header, &forms[i]);
  const char *parameters = "";
  for (unsigned i = 0; i < billow_builtin_parameter_count(forms->form); i++)
    parameters = text_of("%s%sx%u", parameters, i ? ", " : "", i);
  g_string_append_c(header->names, '\n');
  for (unsigned i = 0; i < count; i++) {
    const char *body = write_c_function(&header->writer, forms[i].function);
    if (!body) {
      g_string_append_printf(header->writer.export->omissions,
                             "%s: it has a type or a variable that C99 lacks\n", forms->name);
      return;
    }
    const char *wrapper = write_wrapper(header, &forms[i], body);
    if (can_choose)
      choice = i + 1 < count
                   ? text_of("%s%s ? %s : ", choice, condition_for(header, &forms[i]), wrapper)
                   : text_of("%s%s", choice, wrapper);
    else
      g_string_append_printf(header->names, "#define %s%s %s\n", name,
                             count > 1 ? text_of("_%u", i + 1) : "", wrapper);
  }
  if (can_choose)
    g_string_append_printf(header->names, "#define %1$s(%2$s) (%3$s)(%2$s)\n", name, parameters,
                           choice);
}

GString *format_c_header(Export *export) {
  Header header = {
      {export, g_string_new(""), g_string_new(""), .written = g_hash_table_new(NULL, NULL)},
      g_string_new("")};
  const Exported *all = (const Exported *)export->exported->data;
  for (unsigned first = 0, end = 0; first < export->exported->len; first = end) {
    while (end < export->exported->len && all[end].name == all[first].name)
      end++;
    write_name(&header, all + first, end - first);
  }
  GString *text = g_string_new("");
  const char *guard = text_of("BILLOW_EXPORT_%08X_H", g_str_hash(header.names->str));
  g_string_append_printf(text, opening, guard);
  if (header.writer.uses_floats) {
    g_string_append(text, for_floats);
    g_string_append_printf(text, for_one_float, "float", 32);
    g_string_append_printf(text, for_one_float, "double", 64);
  }
  g_string_append_printf(text, "%s\n%s%s\n/* ---- The names ---- */\n%s\n#endif\n",
                         header.writer.uses_wide_integers ? for_wide_integers : "",
                         header.writer.types->str, header.writer.functions->str, header.names->str);
  return text;
}
