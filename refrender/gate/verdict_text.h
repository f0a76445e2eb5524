// A verdict, for people.
#ifndef GATE_VERDICT_TEXT_H
#define GATE_VERDICT_TEXT_H

#include "gate/verdict.h"

// To standard output: a line for the fixture, then one for each problem and each check shown.
void print_verdict(const verdict *found, bool shows_passed_checks);

#endif
