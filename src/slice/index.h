/* The index of Clang's intrinsic headers, which billow-index makes and billow-cc reads.
 *
 * A header is a row of pieces of whole lines, with only comments between them. Each piece has an
 * owner: the name that it defines, the conditional that it is a directive of, or ALWAYS. Owners are
 * the nodes of a graph, whose edges lead to what a piece mentions and to the conditional around it.
 */
#ifndef BILLOW_SLICE_INDEX_H
#define BILLOW_SLICE_INDEX_H

#include "slice/slice.h"

#include <stdint.h>
#include <string.h>

enum { ALWAYS = 0 };

typedef struct {
  uint32_t name;       /* an offset into index_names; a conditional has the empty name */
  uint32_t first_edge; /* the next node's first edge is the end */
  uint8_t length;
  uint8_t families; /* a bit for each family whose text has this word */
  bool owns_pieces;
} IndexNode;

/* A probe is a line of our own, in the place of a blank one. It is an error wherever dropped text
 * would have been one for lack of file scope, or of a standard header's types. */
typedef enum { NO_PROBE, PROBE_SCOPE, PROBE_STDINT, PROBE_STDDEF, PROBE_STDBOOL } Probe;

typedef struct {
  uint32_t offset, size;
  uint32_t line; /* from 0 */
  uint32_t owner : 29;
  uint32_t probe : 3;
} Piece;

struct IndexedHeader {
  char name[40];
  uint64_t checksum;
  uint32_t size, first_piece, piece_count;
  uint8_t family;
  bool is_public; /* it compiles when a program includes it by itself */
};

extern const char index_names[];
extern const IndexNode index_nodes[]; /* with one more at the end, for its first_edge */
extern const uint32_t index_edges[];
extern const uint32_t index_buckets[]; /* nodes by hash_word, probed linearly; ALWAYS is a gap */
extern const Piece index_pieces[];
extern const IndexedHeader index_headers[]; /* sorted by name */
extern const uint32_t index_node_count, index_bucket_mask, index_header_count;

typedef struct {
  const char *conditions[6];
  const char *public_headers[16];
  const char *witness; /* a name that is always kept, since it is an error where its header is */
} Family;

/* The headers of a family have no errors when the compiler predefines all its conditions. */
// clang-format off
static const Family families[] = {
    {{"__SSE2__"},
     {"mmintrin.h", "xmmintrin.h", "emmintrin.h", "pmmintrin.h", "tmmintrin.h", "smmintrin.h",
      "nmmintrin.h", "ammintrin.h", "wmmintrin.h", "popcntintrin.h", "x86gprintrin.h",
      "immintrin.h", "x86intrin.h"}, NULL},
    {{"__ARM_NEON"},
     {"arm_neon.h", "arm_fp16.h", "arm_bf16.h", "arm_sve.h", "arm_sme.h", "arm_neon_sve_bridge.h"},
     "svbool_t"},
    {{"__ARM_FEATURE_MVE"}, {"arm_mve.h"}, NULL},
    {{"__powerpc64__", "__VSX__", "__POWER8_VECTOR__", "__CRYPTO__"}, {"altivec.h"}, NULL},
    {{"__wasm__"}, {"wasm_simd128.h"}, NULL}};
// clang-format on

/* FNV-1a, whose steps can be taken one by one. */
static const uint32_t empty_hash = 2166136261U;

static inline uint32_t extend_hash(uint32_t hash, char c) {
  return (hash ^ (unsigned char)c) * 16777619U;
}

static inline uint32_t hash_word(const char *word, size_t length) {
  uint32_t hash = empty_hash;
  for (size_t i = 0; i < length; i++)
    hash = extend_hash(hash, word[i]);
  return hash;
}

static inline uint64_t mix_in(uint64_t sum, const char *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
  return sum << 29 | sum >> 35;
}

/* Every run reads megabytes through this, so it has four independent chains. It is there to notice
 * an update or an edit of a header, and is no defence against a forgery. */
static inline uint64_t checksum_of(const char *text, size_t size) {
  uint64_t sums[4] = {1, 2, 3, 4};
  const size_t step = sizeof sums;
  for (; size >= step; text += step, size -= step) {
    sums[0] = mix_in(sums[0], text);
    sums[1] = mix_in(sums[1], text + 8);
    sums[2] = mix_in(sums[2], text + 16);
    sums[3] = mix_in(sums[3], text + 24);
  }
  char rest[2 * sizeof sums] = {0};
  memcpy(rest, sums, sizeof sums);
  memcpy(rest + sizeof sums, text, size);
  uint64_t sum = 0;
  for (size_t i = 0; i < sizeof rest; i += 8)
    sum = mix_in(sum, rest + i);
  return sum;
}

#endif
