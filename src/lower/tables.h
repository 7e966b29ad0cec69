/* The compiled form of the definition files. The generator writes it and the evaluator reads it.
 * Every reference is an index, so the tables need no relocation when the library is loaded. */
#ifndef BILLOW_LOWER_TABLES_H
#define BILLOW_LOWER_TABLES_H

#include "lower/types/types.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint32_t NodeId; /* into Tables.nodes; 0 is no node */
typedef uint32_t TextId; /* into Tables.text; 0 is the empty string */

enum {
  MAX_OPERANDS = 64,   /* of a builtin, an operation or an intrinsic */
  MAX_RANGES = 32,     /* of an immediate */
  MAX_VARIABLES = 128, /* in one entry or helper, with its parameters */
  MAX_LANES = 256,     /* of a shuffle; turns of a fold */
  MAX_ARCHITECTURES = 32,
  MAX_PLATFORMS = 16 /* of one architecture */
};

typedef enum {
  NODE_NONE,
  NODE_NUMBER,    /* payload: the value */
  NODE_REAL,      /* payload: the bits of a double */
  NODE_TEXT,      /* payload: a TextId */
  NODE_TYPE,      /* payload: see encode_type() */
  NODE_VARIABLE,  /* detail: its slot */
  NODE_LET,       /* detail: the slot; children: its value, the rest */
  NODE_IF,        /* children: condition, then, else */
  NODE_FUNCTION,  /* detail: the first parameter's slot; payload: their count; child: the body */
  NODE_APPLY,     /* children: a function, its arguments */
  NODE_HELPER,    /* children: the helper's body, its arguments */
  NODE_OPERATION, /* detail: an OperationId; children: its operands */
  NODE_INTRINSIC, /* payload: into Tables.intrinsics; detail: how many of the children are types */
  NODE_PROPERTY,  /* detail: which; it takes the variables of the helper whose body it is */
  NODE_RECORD,    /* children: the value or the body of each property */
  NODE_RANGES,    /* children: first, last and step of each range */
  NODE_TEXTS      /* children: NODE_TEXTs; detail: 1 if they are only examples */
} NodeKind;

typedef struct {
  uint8_t kind; /* NodeKind */
  uint8_t child_count;
  uint16_t detail;
  uint32_t first_child; /* into Tables.children */
  int64_t payload;
} Node;

typedef enum {
  PARAMETER_VALUE,
  PARAMETER_POINTER,   /* `type` and `classes` describe the pointee */
  PARAMETER_IMMEDIATE, /* `values` is a NODE_RANGES, or none for every value of the type */
  PARAMETER_FLAG,      /* `values` is the number that selects this entry among its namesakes */
  PARAMETER_TEXT       /* a string literal; `values` is a NODE_TEXTS, and there is no `type` */
} ParameterKind;

enum { ANY_ADDRESS_SPACE = 255 };

typedef struct {
  TextId name;
  NodeId type; /* none if `classes` is set */
  NodeId values;
  TextId dependent_spelling; /* of its type and values as written, if they name other parameters */
  uint32_t kind : 8;         /* ParameterKind */
  uint32_t classes : 15;     /* TypeClass bits */
  uint32_t address_space : 8;
  bool points_to_const : 1;
} Parameter;

/* A host's form of an intrinsic is a service, with this before the intrinsic's name. */
#define HOST_FORM_MARK "@"
/* So is a fold, with this before the maker of the instructions that it may replace. */
#define FOLD_MARK "fold_"

/* For which operands an entry's native body calls an intrinsic that has no meaning. */
typedef enum { GAPS_NONE, GAPS_SOME, GAPS_ALL } Gaps;

/* One instance of a definition. Entries with the same name are neighbours. */
typedef struct billow_builtin {
  TextId name;
  TextId features;
  uint32_t architectures; /* a bit for each of Tables.architectures */
  uint32_t first_parameter;
  uint32_t parameter_count;
  NodeId result;
  TextId result_spelling; /* as a Parameter's dependent_spelling */
  NodeId requirement;     /* a condition on the operands, beyond their types */
  TextId requirement_text;
  NodeId native;
  NodeId portable;      /* none if it has no portable meaning */
  uint32_t gaps : 2;    /* Gaps */
  uint32_t traits : 30; /* Trait bits */
  uint32_t column;
  uint32_t line;
  TextId file;
  TextId prototype; /* of a vendor's intrinsic, in C and without its name; others have none */
  uint32_t row;     /* in its TableBlock */
} Entry;

enum { MAX_OVERLOADS = 10, NO_SOURCE = 255 };

/* What the generator found out about an intrinsic, which saves most of the time of a call. */
typedef struct {
  TextId name; /* without "llvm." */
  uint32_t id; /* 0 if LLVM has none */
  uint8_t overload_count;
  uint8_t sources[MAX_OVERLOADS]; /* the first operand of each overload type */
} Intrinsic;

/* A processor or a feature, and all the features that come with it, as "+a,+b". */
typedef struct {
  TextId name;
  TextId features;
} Implication;

typedef struct {
  uint32_t first, count; /* in Tables.implications */
} Implications;

/* How LLVM's code for an architecture departs from what the IR says. */
typedef enum {
  FLAW_HALF_ARITHMETIC,     /* halves are computed, and even moved, as floats */
  FLAW_HALF_CONVERSIONS,    /* they are converted by routines that libgcc may lack */
  FLAW_BFLOAT,              /* both of these, for bf16 */
  FLAW_LIBRARY_FMA,         /* the C library's fma rounds wrongly */
  FLAW_VECTOR_SUBNORMALS,   /* the vector unit takes subnormal floats for zeros */
  FLAW_X87,                 /* registers have more digits, and loading one makes a NaN quiet */
  FLAW_SINGLE_LANES,        /* floats are converted from doubles on their way into a vector */
  FLAW_NARROW_SHIFTS,       /* a lane is shifted right with stray bits above it */
  FLAW_NEAREST_CONVERSIONS, /* long integers and vectors become the nearest float in any mode */
  FLAW_VECTOR_NEARBYINT,    /* nearbyint of a vector of floats gives the nearest in any mode */
  FLAW_COUNT
} Flaw;

/* The properties that the language itself has. Each is a type. */
enum { PROPERTY_LONG, PROPERTY_USIZE, PROPERTY_UINTPTR, PROPERTY_LONG_DOUBLE, OWN_PROPERTIES };

/* The systems on which an architecture has the same properties. A list of patterns is shell
 * patterns, each ending in a NUL, and then an empty one. */
typedef struct {
  TextId
      systems; /* patterns for what follows a triple's vendor; "freebsd12+" has a least version */
  NodeId record;
} Platform;

typedef struct {
  TextId name;
  TextId names;        /* patterns for the first part of a triple */
  TextId intrinsics;   /* the first part of its intrinsics' names */
  TextId enable;       /* pairs of a pattern for features and their flag, up to the pattern "*" */
  TextId own_features; /* a list like the patterns: those that are not LLVM's */
  TextId
      lasting_features; /* patterns for those that portable code keeps; without any, it keeps all */
  TextId
      passing_features; /* a list: what passes vectors of 128 bits in registers, of 256, and on */
  Implications processors, features; /* sorted by name */
  uint32_t platform_count;
  Platform platforms[MAX_PLATFORMS]; /* the first serves a triple that names no system */
  uint32_t flaws;                    /* a bit for each Flaw */
  TextId cures[FLAW_COUNT]; /* the features without which it has that flaw, if there are any */
} Architecture;

/* Tables lie in layers. The lowest has billow's own definitions, and alone has architectures and
 * services. Above it are the vendors' intrinsics, and then a layer for each of the user's files. A
 * name hides the same name in the layers beneath. */
typedef struct Tables {
  const struct Tables *beneath; /* or NULL */
  const char *text;
  const Node *nodes;
  const NodeId *children;
  const Parameter *parameters;
  const Entry *entries;  /* sorted by name */
  const Entry *meanings; /* of target intrinsics, sorted by their names without "llvm." */
  const Entry *services; /* what the functions of billow.h emit, sorted by name */
  const Architecture *architectures;
  const Implication *implications;
  const Intrinsic *intrinsics;
  uint32_t entry_count;
  uint32_t meaning_count;
  uint32_t service_count;
  uint32_t architecture_count;
  uint32_t first_target_intrinsic; /* LLVM numbers those of all its targets after the others */
  /* By hash_name(), probed linearly: one more than the row of each name's first entry. Or NULL. */
  const uint32_t *slots;
  uint32_t slot_mask;
} Tables;

static inline uint32_t hash_name(const char *name) {
  uint64_t hash = 0;
  size_t length = strlen(name);
  for (uint64_t word; length >= sizeof word; name += sizeof word, length -= sizeof word) {
    memcpy(&word, name, sizeof word);
    hash = (hash ^ word ^ hash >> 32) * 0x9E3779B97F4A7C15U;
  }
  while (*name)
    hash = hash * 131 + (unsigned char)*name++;
  return (uint32_t)((hash ^ hash >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

/* Tables that a target can hold. Their entries, meanings and services follow them in memory, so
 * that an entry finds its tables without a pointer to relocate. */
typedef struct {
  Tables tables;
  Entry rows[];
} TableBlock;

/* Those that billow was built with: the lowest layer, and the highest. */
extern const Tables *const generated_tables;
extern const Tables *const installed_tables;

static inline const Tables *lowest_layer(const Tables *tables) {
  while (tables->beneath)
    tables = tables->beneath;
  return tables;
}

static inline const Tables *tables_of(const Entry *entry) {
  return (const Tables *)((const char *)(entry - entry->row) - offsetof(TableBlock, rows));
}

static inline NodeId node_child(const Tables *tables, const Node *node, unsigned index) {
  return tables->children[node->first_child + index];
}

static inline const char *child_text(const Tables *tables, const Node *node, unsigned index) {
  return tables->text + tables->nodes[node_child(tables, node, index)].payload;
}

/* Whether the expression names a variable, such as a parameter. */
static inline bool uses_variables(const Tables *tables, NodeId id) {
  const Node *node = &tables->nodes[id];
  for (unsigned i = node->kind == NODE_HELPER; i < node->child_count; i++)
    if (uses_variables(tables, node_child(tables, node, i)))
      return true;
  return node->kind == NODE_VARIABLE;
}

static inline bool is_host_form(const Tables *tables, const Entry *entry) {
  return tables->text[entry->name] == *HOST_FORM_MARK;
}

static inline const Parameter *entry_parameters(const Tables *tables, const Entry *entry) {
  return tables->parameters + entry->first_parameter;
}

static inline const char *entry_text(const Entry *entry, TextId id) {
  return tables_of(entry)->text + id;
}

static inline const Parameter *parameters_of(const Entry *entry) {
  return entry_parameters(tables_of(entry), entry);
}

#endif
