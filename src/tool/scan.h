/* The parts of `billow scan`. */
#ifndef BILLOW_TOOL_SCAN_H
#define BILLOW_TOOL_SCAN_H

#include "tool/explain.h"

/* ---- scan_file.c ---- */

/* The report on one file, or one with an "error". `allowed_flags` are those of --require, or NULL.
 * Each use still has the "architecture" and the "forms" that it comes to. */
json_t *scan_file(const Command *command, char *const *allowed_flags);

/* ---- costs.c ---- */

/* Adds its "cost" and its "blocker". `known` is an object that keeps the answers. */
void add_cost(json_t *use, Machine machine, json_t *known);

/* ---- scan_text.c ---- */

void print_file(const json_t *report);
/* Of all the files' uses, by their names, with the worst first. */
void print_summary(const json_t *reports, Machine machine);

#endif
