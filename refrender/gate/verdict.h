// What the gate found of one fixture.
#ifndef GATE_VERDICT_H
#define GATE_VERDICT_H

#include "fixture/fixture.h"
#include "gate/flip_figures.h"
#include "gate/numbers.h"
#include "render/planes.h"

typedef struct bound_verdict {
    const char *formula;
    double value;
    double min; // infinite where there is no such limit
    double max;
    double margin; // to the nearer limit: negative outside it, NaN if anything is
} bound_verdict;

typedef struct check_verdict {
    const char *name;
    SPAN(bound_verdict) bounds;
} check_verdict;

typedef enum frame_status {
    FRAME_UNCHECKED,
    FRAME_SAME,
    FRAME_CHANGED,
    FRAME_TOLERATED,
    FRAME_RESIZED,
    FRAME_MISSING, // it has no golden
    FRAME_GONE,    // it has nothing else
} frame_status;

// Paths start from the output folder.
typedef struct frame_verdict {
    const char *name;
    const char *folder; // these two place its evidence
    const char *file;
    const char *image;
    frame_status status;
    size_t pixels_changed;
    bool touches_alpha;
    const char *golden;     // a copy, for a frame that changed or was resized
    const char *difference; // these three, for a frame that changed
    const char *flip_map;
    flip_figures flip;
    trace_figures trace;
    const char *stored; // the golden's own file, wherever that lies, for a frame that was compared
} frame_verdict;

// It points into its fixture, and owns the rest.
typedef struct verdict {
    const fixture *fixture;
    const char *approve_command; // may be NULL
    bool approval_waits;         // it leaves an input unused, which some other fixture must use
    SPAN(check_verdict) checks;
    SPAN(frame_verdict) frames;
    LIST(const char *) problems; // with the drawing or the golden, a line each
    LIST(const char *) notes;    // which do not fail it
    bool is_flawed;              // its drawing has problems of its own, so it cannot be approved
    bool has_foreign_golden;     // Skink drew either that or these frames, and not both
    const char *fingerprint;     // of what would be approved; may be NULL
    moved_numbers moved;
    const flip_tolerance *tolerance; // NULL for an exact comparison
    arena memory;
} verdict;

// What fails a run that is no one fixture's fault.
typedef struct run_faults {
    name_table orphans;  // goldens of no fixture
    const char *problem; // may be NULL
} run_faults;

// With every frame unchecked.
verdict start_verdict(const fixture *source);
void verdict_free(verdict *found);

PRINTF_LIKE(2) void add_problem(verdict *found, const char *format, ...);
PRINTF_LIKE(2) void add_note(verdict *found, const char *format, ...);

bool has_flip(const frame_verdict *frame);
bool frames_differ(const verdict *found);
bool bound_holds(const bound_verdict *bound);
bool check_passes(const check_verdict *check);
size_t count_failed_checks(const verdict *found);
bool verdict_passes(const verdict *found);
size_t count_failed(const verdict *verdicts, size_t count);

#endif
