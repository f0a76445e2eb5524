#include "cli/commands.h"
#include "fixture/fixture.h"
#include "fixture/fixture_search.h"
#include "formats/json.h"

#include <stdlib.h>

static bool expand(const arguments *args, failure *why) {
    char *path = find_fixture(args->operands[0], why);
    cJSON *document = path ? read_fixture_document(path, why) : NULL;
    bool ok = document != NULL;
    if (ok) {
        json_print(document);
    }
    cJSON_Delete(document);
    free(path);
    return ok;
}

const command expand_command = {
    .name = "expand",
    .operands = "FIXTURE",
    .summary = "Print a fixture's JSON with every 'for' written out.",
    .min_operands = 1,
    .max_operands = 1,
    .run = expand,
};
