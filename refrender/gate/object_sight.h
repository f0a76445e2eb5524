// Whether a fixture's cameras point at its objects at all.
#ifndef GATE_OBJECT_SIGHT_H
#define GATE_OBJECT_SIGHT_H

#include "fixture/fixture.h"

// Whether some frame has the front of some object in view, covered or not.
bool shows_an_object(const fixture *source);

#endif
