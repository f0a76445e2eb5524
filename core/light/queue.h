// The sampler's traces, put off until all that share a shape and a tile can be made at once.
#ifndef SKINK_LIGHT_QUEUE_H
#define SKINK_LIGHT_QUEUE_H

#include "light/levels.h"
#include "light/tracer.h"

enum {
    // A trace waits if it starts in this cube of the window, which is as near its sides as any can.
    QUEUE_FIRST_CELL = SKINK_SAMPLER_RADIUS,
    QUEUE_SIDE = WINDOW_SIDE - 2 * QUEUE_FIRST_CELL,
    QUEUE_TILES_UP = QUEUE_SIDE / TILE_ROWS,
    QUEUE_TILES_ALONG = QUEUE_SIDE / TILE_SLICES,
    MAX_QUEUED_TRACES = 1 << 14,
    QUEUE_SLOT_BITS = 10,
    MAX_QUEUED_SHAPES = 1 << QUEUE_SLOT_BITS >> 2,
};

typedef struct queued_trace {
    skink_vertex_light *light;
    uint16_t earlier; // in the same list
    uint8_t slice;
    uint8_t row;
    uint8_t x;
} queued_trace;

// A list of traces for each tile. Traces are numbered from 1, and 0 ends a list.
typedef struct queued_shape {
    uint32_t slot;
    uint16_t has_traces[QUEUE_TILES_ALONG]; // a bit for each tile upwards
    uint16_t latest[QUEUE_TILES_ALONG][QUEUE_TILES_UP];
    uint8_t slices[QUEUE_TILES_ALONG][QUEUE_TILES_UP];
} queued_shape;

typedef struct queue_slot {
    trace_shape shape; // 0 in a free slot
    queued_shape *lists;
} queue_slot;

// Zeroed, it is empty.
typedef struct trace_queue {
    uint32_t trace_count;
    uint32_t shape_count;
    queue_slot slots[1 << QUEUE_SLOT_BITS];
    queued_shape shapes[MAX_QUEUED_SHAPES];
    queued_trace traces[1 + MAX_QUEUED_TRACES];
} trace_queue;

// Applies each trace to its light, and empties the queue.
void skink_queue_run(trace_queue *queue, skink_tracer *tracer);

// Finds or makes a shape's lists, with room for one more trace. A full queue is run first.
queued_shape *skink_queue_lists(trace_queue *queue, skink_tracer *tracer, trace_shape shape);

// As skink_tracer_trace(), for a tracer with the sampler's radius and focus.
static inline void queue_trace(trace_queue *queue, skink_tracer *tracer, const int32_t fine[3],
                               const facing *side, skink_vertex_light *light) {
    int32_t start[3];
    trace_shape shape = shape_of_trace(tracer, fine, side, start);
    uint32_t x = (uint32_t)(start[0] + WINDOW_MARGIN - QUEUE_FIRST_CELL);
    uint32_t y = (uint32_t)(start[1] + WINDOW_MARGIN - QUEUE_FIRST_CELL);
    uint32_t z = (uint32_t)(start[2] + WINDOW_MARGIN - QUEUE_FIRST_CELL);
    if (x >= QUEUE_SIDE || y >= QUEUE_SIDE || z >= QUEUE_SIDE || !tracer->has_window) {
        apply_trace(light, skink_tracer_trace(tracer, fine, side));
        return;
    }
    const queue_slot *likely = &queue->slots[shape_hash(shape, QUEUE_SLOT_BITS)];
    queued_shape *lists = likely->shape == shape && queue->trace_count < MAX_QUEUED_TRACES
                              ? likely->lists
                              : skink_queue_lists(queue, tracer, shape);
    uint32_t along = z / TILE_SLICES;
    uint32_t up = y / TILE_ROWS;
    uint32_t number = ++queue->trace_count;
    queue->traces[number] = (queued_trace){light, lists->latest[along][up], z % TILE_SLICES,
                                           y % TILE_ROWS, (uint8_t)(QUEUE_FIRST_CELL + x)};
    lists->latest[along][up] = (uint16_t)number;
    lists->slices[along][up] |= 1U << z % TILE_SLICES;
    lists->has_traces[along] |= 1U << up;
}

#endif
