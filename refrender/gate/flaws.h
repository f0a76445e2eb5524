// What makes a drawing unfit to pass or to be approved, whatever its checks say: something in it is
// not what its fixture asks for. A fixture's `expect` can accept each kind by name.
#ifndef GATE_FLAWS_H
#define GATE_FLAWS_H

#include "gate/drawing.h"
#include "gate/verdict.h"

// Adds a problem for each flaw, and a note of any art that stands in.
void find_flaws(const drawing *drawn, verdict *found);

// The note on art that stood in for the user's, or NULL if none did. Release it with free().
char *describe_stand_ins(const fixture *source, const name_table *names);

#endif
