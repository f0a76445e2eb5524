#include "light/queue.h"

#include "base/bits.h"

static void run_shape(const trace_queue *queue, skink_tracer *tracer, const queued_shape *lists) {
    const path_table *table =
        skink_paths_find(&tracer->paths, &tracer->fan, queue->slots[lists->slot].shape);
    for (int along = 0; along < QUEUE_TILES_ALONG; along++) {
        for (uint32_t left = lists->has_traces[along]; left; left &= left - 1) {
            int up = lowest_bit(left);
            slice_shades shades[TILE_SLICES];
            trace_window_tile(tracer, table, QUEUE_FIRST_CELL + up * TILE_ROWS,
                              QUEUE_FIRST_CELL + along * TILE_SLICES, lists->slices[along][up],
                              shades);
            for (const queued_trace *trace = &queue->traces[lists->latest[along][up]];
                 trace != queue->traces; trace = &queue->traces[trace->earlier]) {
                uint32_t shade = shades[trace->slice].rows[trace->row][trace->x];
                apply_trace(trace->light, openness(shade, table->scale));
            }
        }
    }
}

void skink_queue_run(trace_queue *queue, skink_tracer *tracer) {
    for (uint32_t i = 0; i < queue->shape_count; i++) {
        run_shape(queue, tracer, &queue->shapes[i]);
        queue->slots[queue->shapes[i].slot].shape = 0;
    }
    queue->shape_count = 0;
    queue->trace_count = 0;
}

queued_shape *skink_queue_lists(trace_queue *queue, skink_tracer *tracer, trace_shape shape) {
    if (queue->trace_count == MAX_QUEUED_TRACES || queue->shape_count == MAX_QUEUED_SHAPES) {
        skink_queue_run(queue, tracer);
    }
    uint32_t slot = shape_hash(shape, QUEUE_SLOT_BITS);
    while (queue->slots[slot].shape && queue->slots[slot].shape != shape) {
        slot = (slot + 1) % (1 << QUEUE_SLOT_BITS);
    }
    if (!queue->slots[slot].shape) {
        queue->shapes[queue->shape_count] = (queued_shape){.slot = slot};
        queue->slots[slot] = (queue_slot){shape, &queue->shapes[queue->shape_count++]};
    }
    return queue->slots[slot].lists;
}
