// A verdict, for people.
#ifndef GATE_VERDICT_TEXT_H
#define GATE_VERDICT_TEXT_H

#include "gate/verdict.h"

// To standard output: a line for the fixture, then one for each problem and each check shown.
void print_verdict(const verdict *found, bool shows_passed_checks);

// Of those lines, only the problems, the notes and the tolerated changes.
void print_findings(const verdict *found);

// The last of those lines, for a verdict whose approval has had to wait.
void print_approval(const verdict *found);

void print_tally(size_t count, size_t failed);

// To standard error, a line each. ORPHANS_MESSAGE then says what to do.
void print_orphans(const name_table *orphans);

#define ORPHANS_MESSAGE                                                                            \
    "a golden of no fixture fails the check: restore or name its fixture, or delete the golden"

#endif
