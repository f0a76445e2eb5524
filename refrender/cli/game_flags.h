// A game or a world that stands for --nodes and --media. scripts/dump_nodes.py finds its parts as
// Luanti would, and keeps its dump in the user's cache.
#ifndef CLI_GAME_FLAGS_H
#define CLI_GAME_FLAGS_H

#include "cli/command.h"

extern const flag game_flags[];

// For a command whose operand does nothing else: it needs that or --nodes, and not both.
bool check_game_given(const arguments *args, failure *why);

// Runs a command with the flags that the operand at `place` stands for, if it has one.
bool run_with_game(const arguments *args, size_t place, bool (*run)(const arguments *, failure *),
                   failure *why);

#endif
