/* billow-cc: Clang's command line, with billow in the place of its code generator. */
#ifndef BILLOW_DRIVER_DRIVER_H
#define BILLOW_DRIVER_DRIVER_H

#include "backend/backend.h"
#include "frontend/frontend.h"

/* ---- compile.c ---- */

typedef struct {
  const Options *options;
  const Input *input;
  Format format;
  const char *output;
  bool is_last;
  Log log;
  ParseReport report;
  Stopwatch watch;
  bool is_compiled, needs_assembler;
  Products products;
} Job;

/* False in a normal build, which leaves the last unit to the exit since that is much faster. */
bool frees_everything(void);
/* Any thread may do this half, which writes no output. */
void compile(Job *job);
bool assemble(const Options *options, const Input *input, const char *output);
/* Prints the messages and writes the result. */
bool deliver(Job *job);

/* ---- jobs.c ---- */

/* Takes each input as far as the options ask, short of linking. */
bool process_inputs(Options *options);
bool preprocess_inputs(const Options *options);
/* For a file that has compiled, whose messages are known. */
GBytes *preprocess_again(const Options *options, const Input *input);

/* ---- outputs.c ---- */

Format output_format(const Options *options);
/* In the current folder, whatever the input's is. */
const char *default_output(const Input *input, Format format);
/* Where -save-temps puts one. */
const char *stage_path(const Options *options, const Input *input, const char *suffix);
/* False, after an error, if a file would be written over an input. */
bool check_outputs(const Options *options);
/* So that nothing stale is left, however the run ends. */
void remove_old_outputs(const Options *options);

/* ---- heap.c ---- */

/* Puts the heap on huge pages, which saves a page fault for each 4 KiB of it. That takes one heap
 * for all threads, so it is for when they take turns. */
void prepare_heap(void);

#endif
