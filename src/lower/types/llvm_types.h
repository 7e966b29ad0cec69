/* Questions about LLVM's types, for code that works on a host's IR. To these, a scalable vector is
 * not a vector. */
#ifndef BILLOW_LOWER_LLVM_TYPES_H
#define BILLOW_LOWER_LLVM_TYPES_H

#include <llvm-c/Core.h>
#include <stdbool.h>

bool is_vector_type(LLVMTypeRef type);
LLVMTypeRef element_type(LLVMTypeRef type); /* a scalar is its own element */
unsigned lane_count(LLVMTypeRef type);      /* 1 for a scalar */
unsigned element_bits(LLVMTypeRef type);    /* 0 unless it is an integer or a float */
bool is_aggregate_type(LLVMTypeRef type);   /* a struct or an array */
/* A scalable vector, a type of one target's, or an aggregate with one. */
bool has_unknown_size(LLVMTypeRef type);
bool has_integer_lanes(LLVMTypeRef type);
bool has_float_lanes(LLVMTypeRef type);
bool has_pointer_lanes(LLVMTypeRef type);
LLVMTypeRef float_of_width(LLVMContextRef context, uint64_t bits); /* or NULL */

#endif
