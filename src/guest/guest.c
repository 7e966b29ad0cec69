/* Chooses the guest, and divides the command line between it and the real target. */
#include "guest/state.h"
#include "headers/headers.h"
#include "lower/assembly/assembly.h"
#include "records/records.h"

#include <fnmatch.h>

/* These can change the real target's types, or which builtins it has. */
static const char *const probed_options[] = {
    "-m*", "--target=", "-target", "-std=", "-ansi", "-fms-extensions", "-resource-dir", NULL};

typedef struct {
  const char *name;         /* after the last -fguest= */
  const char *dependent;    /* an option that needs one */
  bool has_choice;          /* that, or -fno-guest */
  const char *real_feature; /* an option that sets one of the real target's */
  const char *limit;
  bool shows_macros, names_target;
  Guest *guest;
  GPtrArray *own_words;
  Probe *trial; /* of the last option that the guest took */
  unsigned trial_words;
} Survey;

bool matches_any(const char *const *patterns, const char *text) {
  for (; *patterns; patterns++) {
    const char *pattern = *patterns + (**patterns == '!');
    /* Every builtin's name comes here, and fnmatch is slow to refuse one. */
    if (strncmp(pattern, text, strcspn(pattern, "*?[")) == 0 && fnmatch(pattern, text, 0) == 0)
      return **patterns != '!';
  }
  return false;
}

void add_word(GPtrArray *words, const char *word) {
  g_ptr_array_add(words, (gpointer)g_intern_string(word));
}

static void add_words(GPtrArray *words, const char *const *more) {
  for (; *more; more++)
    add_word(words, *more);
}

static bool names_guest(const CommandArgument *argument) {
  static const char *const own_options[] = {"-fguest=*",      "-fno-guest",        "-fguest-cpu=*",
                                            "-fguest-macros", "-fno-guest-macros", NULL};
  return argument->kind == ARGUMENT_UNKNOWN && matches_any(own_options, argument->value);
}

bool guest_takes(const Guest *guest, const CommandArgument *argument) {
  if (!guest || argument->kind != ARGUMENT_OPTION)
    return names_guest(argument);
  const char *group = guest->description->feature_group;
  return (group && g_strv_contains(argument->groups, group)) ||
         g_hash_table_contains(guest->options, argument->words[0]);
}

static void read_choice(void *context, const CommandArgument *argument) {
  Survey *survey = context;
  if (argument->kind == ARGUMENT_OPTION)
    survey->names_target |=
        g_str_has_suffix(argument->name, "-target") || g_str_equal(argument->name, "--target=");
  if (!names_guest(argument))
    return;
  const char *word = g_intern_string(argument->value);
  const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
  if (g_str_has_prefix(word, "-fguest-"))
    survey->dependent = word;
  if (g_str_has_prefix(word, "-fguest-cpu=")) {
    survey->limit = value && *value ? value : ANY_PROCESSOR;
  } else if (g_str_has_suffix(word, "guest-macros")) {
    survey->shows_macros = g_str_equal(word, "-fguest-macros");
  } else {
    survey->name = value;
    survey->has_choice = true;
  }
}

static GPtrArray *words_for_guest(const Guest *guest) {
  GPtrArray *words = g_ptr_array_new();
  add_words(words, (const char *const[]){"-target", guest->description->triple, NULL});
  return words;
}

/* -march= and its kin serve both sides, and their values say which is meant. */
static bool is_for_guest(Survey *survey, const CommandArgument *argument) {
  const Guest *guest = survey->guest;
  static const char *const for_any_target[] = {"native", "generic", NULL};
  if (!g_strv_contains(guest->description->options, argument->name) ||
      (argument->value && g_strv_contains(for_any_target, argument->value)))
    return false;
  g_autoptr(GPtrArray) words = words_for_guest(guest);
  add_words(words, argument->words);
  Probe *probe = probe_clang(words, false, NULL);
  if (!probe)
    return false;
  probe_free(survey->trial);
  survey->trial = probe;
  survey->trial_words = words->len;
  return true;
}

/* Where the guest has just one option, its trial is the answer. */
static Probe *probe_own(Survey *survey, GError **error) {
  return survey->trial && survey->trial_words == survey->own_words->len
             ? g_steal_pointer(&survey->trial)
             : probe_clang(survey->own_words, false, error);
}

/* The headers would not compile: a builtin's definition may give its lanes another sign. */
static bool forbids_lax_vectors(const CommandArgument *argument) {
  return g_str_equal(argument->name, "-flax-vector-conversions=") &&
         g_strcmp0(argument->value, "none") == 0;
}

static void divide_argument(void *context, const CommandArgument *argument) {
  Survey *survey = context;
  if (argument->kind != ARGUMENT_OPTION)
    return;
  if (is_for_guest(survey, argument) || forbids_lax_vectors(argument))
    g_hash_table_add(survey->guest->options, g_strdup(argument->words[0]));
  const bool is_taken = guest_takes(survey->guest, argument);
  if (is_taken || g_str_equal(argument->name, "-resource-dir"))
    add_words(survey->own_words, argument->words);
  /* The probe is C. */
  if (!is_taken && matches_any(probed_options, argument->name) && !strstr(argument->words[0], "++"))
    add_words(survey->guest->real_words, argument->words);
}

static const GuestDescription *own_headers(const char *triple) {
  const TargetRecord *record = find_record(triple);
  return record ? record->guest : NULL;
}

static bool has_own_headers(const char *triple, const GuestDescription *description) {
  const GuestDescription *own = own_headers(triple);
  return own && (own == description || own->relative == description);
}

/* A build tries flags to learn its processor. One that finds -mno-sse2 to work may well use it. */
static void find_real_feature(void *context, const CommandArgument *argument) {
  Survey *survey = context;
  const GuestDescription *real = own_headers(survey->guest->real->triple);
  if (argument->kind == ARGUMENT_OPTION && real && real->feature_group &&
      g_strv_contains(argument->groups, real->feature_group))
    survey->real_feature = g_intern_string(argument->words[0]);
}

static const GuestDescription *find_description(const char *name, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (const TargetRecord *record = target_records; record->architecture; record++) {
    if (!record->guest || g_ptr_array_find(names, record->guest->name, NULL))
      continue;
    if (g_str_equal(name, record->guest->name))
      return record->guest;
    g_ptr_array_add(names, (gpointer)record->guest->name);
  }
  const char *last = g_ptr_array_steal_index(names, names->len - 1);
  g_ptr_array_add(names, NULL);
  g_autofree char *others = g_strjoinv("', '", (char **)names->pdata);
  g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
              "unknown guest '%s'; -fguest= takes '%s' or '%s'", name, others, last);
  return NULL;
}

/* Splitting the command line once more is too slow to do for every compilation. */
static bool may_name_guest(const char *const *words, int count) {
  for (int i = 0; i < count; i++)
    if (words[i][0] == '@' || g_str_has_prefix(words[i], "-fguest"))
      return true;
  return false;
}

static bool check_limit(const GuestDescription *description, const char *limit, GError **error) {
  if (g_str_equal(limit, ANY_PROCESSOR))
    return true;
  billow_error fault;
  g_autoptr(billow_target) processor = open_guest_processor(description->triple, limit, &fault);
  if (!processor)
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "in '-fguest-cpu=%s': %s", limit,
                fault.message);
  return processor != NULL;
}

Guest *guest_open(const char *const *words, int count, bool may_lack_target, GError **error) {
  Survey survey = {.limit = ANY_PROCESSOR};
  if (may_name_guest(words, count))
    split_arguments(words, count, read_choice, &survey);
  if (survey.dependent && !survey.has_choice)
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "'%s' needs -fguest=", survey.dependent);
  const GuestDescription *description = survey.name ? find_description(survey.name, error) : NULL;
  if (!description || !check_limit(description, survey.limit, error))
    return NULL;

  Guest *guest = survey.guest = g_new0(Guest, 1);
  guest->description = description;
  guest->limit = survey.limit;
  guest->shows_macros = survey.shows_macros;
  guest->options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  guest->lowering.builtins = g_hash_table_new(g_str_hash, g_str_equal);
  guest->words_before = g_ptr_array_new();
  guest->words_after = g_ptr_array_new();
  guest->files =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  g_autoptr(GPtrArray) own_words = survey.own_words = words_for_guest(guest);
  guest->real_words = g_ptr_array_new();
  split_arguments(words, count, divide_argument, &survey);

  const bool knows_target = survey.names_target || !may_lack_target;
  guest->real = knows_target ? probe_clang(guest->real_words, false, error) : NULL;
  if (guest->real && strstr(guest->real->predefines, "__BYTE_ORDER__ __ORDER_BIG_ENDIAN__"))
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "'-fguest=%s' needs a little-endian target, as the guest's code does; '%s' is not",
                survey.name, guest->real->triple);
  else if (!knows_target || (guest->real && !has_own_headers(guest->real->triple, description)))
    guest->own = probe_own(&survey, error);
  probe_free(survey.trial);
  if (guest->own && guest->real && guest->shows_macros)
    split_arguments(words, count, find_real_feature, &survey);
  if (survey.real_feature)
    g_set_error(
        error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "the guest has no option '%s'; with -fguest-macros, use -march= for the real target",
        survey.real_feature);
  if (!guest->own || survey.real_feature) {
    guest_close(guest);
    return NULL;
  }
  guest->displaces_headers = guest->real && description->relative &&
                             description->relative == own_headers(guest->real->triple);
  guest->lowering.target =
      billow_target_open_exact(description->triple, guest->own->features, NULL);
  return guest;
}

void guest_close(Guest *guest) {
  if (!guest)
    return;
  g_ptr_array_unref(guest->real_words);
  g_ptr_array_unref(guest->words_after);
  g_ptr_array_unref(guest->words_before);
  g_hash_table_unref(guest->files);
  g_clear_pointer(&guest->whole_headers, g_hash_table_unref);
  g_clear_pointer(&guest->patterns, g_ptr_array_unref);
  g_clear_pointer(&guest->replacements, g_ptr_array_unref);
  g_hash_table_unref(guest->lowering.builtins);
  g_hash_table_unref(guest->options);
  billow_target_close(guest->lowering.target);
  g_free(guest->prelude);
  probe_free(guest->own);
  probe_free(guest->real);
  g_free(guest);
}

void guest_borrow(Guest *guest, const billow_target *definitions) {
  if (guest)
    billow_target_borrow(guest->lowering.target, definitions);
}

GHashTable *guest_files(const Guest *guest) {
  return guest ? guest->files : NULL;
}

const GuestHeaders *guest_headers(const Guest *guest) {
  return guest ? &guest->headers : NULL;
}

void guest_add_options(const Guest *guest, GPtrArray *command, const GPtrArray *user_words) {
  if (guest)
    g_ptr_array_extend(command, guest->words_before, NULL, NULL);
  g_ptr_array_extend(command, (GPtrArray *)user_words, NULL, NULL);
  if (guest)
    g_ptr_array_extend(command, guest->words_after, NULL, NULL);
}

bool add_parser_options(const Guest *guest, GPtrArray *words, GError **error) {
  /* Clang has no narrower name for its warning about target("avx2"). The second is about the
   * registers that it would choose for the guest's assembly. */
  add_words(words,
            (const char *const[]){"-Wno-ignored-attributes", "-Wno-asm-operand-widths", NULL});
  add_words(words, guest->description->parser_words);
  const char *system_headers = guest->description->system_headers;
  g_autofree char *folder = g_strconcat("guests/", system_headers, NULL);
  return !system_headers || add_own_file(words, "-isystem", folder, error);
}

static bool prepare(Guest *guest, bool is_own_parser, GError **error) {
  if (!guest->own->header_folder) {
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, "cannot find Clang's own headers");
    return false;
  }
  /* The user's -U and -include must come after these. */
  add_feature_macros(guest, guest->words_before);
  add_words(guest->words_before, (const char *const[]){"-include", carrier_header, NULL});
  /* PowerPC has imitations of x86's headers, which would be found first. */
  add_words(guest->words_after, (const char *const[]){"-isystem", guest->own->header_folder, NULL});
  find_builtins(guest);
  g_autofree char *answers = is_own_parser ? g_strdup("") : has_builtin_macros(guest);
  g_autofree char *builtins = builtin_macros(guest);
  g_autofree char *macros = prelude_macros(guest);
  guest->prelude =
      g_strconcat(answers, builtins, macros, guest->declares_builtins ? prelude_types : "", NULL);
  return add_parser_options(guest, guest->words_after, error) &&
         rewrite_headers(guest, is_own_parser, error);
}

typedef struct {
  const Guest *guest;
  bool is_taken;
} Trial;

static void try_argument(void *context, const CommandArgument *argument) {
  Trial *trial = context;
  trial->is_taken = guest_takes(trial->guest, argument);
}

/* target("avx2,fma") is the guest's if -mavx2 is. */
static bool owns_target(const GuestLowering *lowering, const char *text) {
  Trial trial = {(const Guest *)lowering, false};
  g_autofree char *option = g_strdup_printf("-m%.*s", (int)strcspn(text, ","), text);
  split_arguments((const char *const[]){option}, 1, try_argument, &trial);
  return trial.is_taken || matches_any(trial.guest->description->targets, text);
}

bool guest_prepare_parser(Guest *guest, Lowering *lowering, GError **error) {
  guest->lowering.owns_target = owns_target;
  lowering->guest = &guest->lowering;
  guest->declares_builtins = true;
  return prepare(guest, true, error);
}

/* The output has no prototypes. It gets them when it is compiled, with the same -fguest. */
bool guest_prepare_preprocessor(Guest *guest, bool is_clangs, GError **error) {
  return prepare(guest, !is_clangs, error) &&
         (!is_clangs || (add_remappings(guest->files, guest->words_after, error) &&
                         add_own_file(guest->words_after, "-fplugin=", "billow-clang.so", error)));
}
