#include "tools/starter/ci_job.h"

#include "support/files.h"
#include "support/output.h"
#include "support/relative_path.h"

#include <cJSON.h>
#include <string.h>
#include <unistd.h>

#define WORKFLOW_FILE ".github/workflows/skink.yml"
#define SUBMODULE ".skink" // hidden, so that Godot imports nothing from it

#define WORKFLOW                                                                                   \
    "# Checks the shaders against their goldens. Skink is the submodule " SUBMODULE ".\n"          \
    "name: Skink\n"                                                                                \
    "on: pull_request\n"                                                                           \
    "jobs:\n"                                                                                      \
    "  gate:\n"                                                                                    \
    "    runs-on: ubuntu-24.04\n"                                                                  \
    "    steps:\n"                                                                                 \
    "      - uses: actions/checkout@v4\n"                                                          \
    "        with: {submodules: true, lfs: true}\n"                                                \
    "      - run: " SUBMODULE "/ci/setup gate\n"                                                   \
    "      - run: " SUBMODULE "/build/skink check \"./$FOLDER/fixtures\" --out out\n"              \
    "        env: {FOLDER: %s}\n"                                                                  \
    "      - if: always()\n"                                                                       \
    "        run: " SUBMODULE "/scripts/report.py out && "                                         \
    "cat out/summary.md >> \"$GITHUB_STEP_SUMMARY\"\n"                                             \
    "      - if: always()\n"                                                                       \
    "        uses: actions/upload-artifact@v4\n"                                                   \
    "        with: {name: report, path: out}\n"

static const char *find_repository(const char *home, arena *memory) {
    const char *folder = arena_adopt(memory, resolve_path(home));
    while (access(arena_adopt(memory, join_path(folder, ".git")), F_OK) != 0) {
        if (strcmp(folder, "/") == 0) {
            return home;
        }
        folder = arena_adopt(memory, folder_of_file(folder));
    }
    return *home == '/' ? folder : arena_adopt(memory, path_from(".", folder));
}

// A JSON string is a YAML one. GitHub would run what follows "${{" even there.
static const char *quote(const char *text, arena *memory) {
    const char *done = "";
    for (const char *mark; (mark = strstr(text, "${{")); text = mark + strlen("${{")) {
        done =
            arena_adopt(memory, format_text("%s%.*s${{ '${{' }}", done, (int)(mark - text), text));
    }
    cJSON *value = cJSON_CreateString(arena_adopt(memory, format_text("%s%s", done, text)));
    const char *quoted = arena_adopt(memory, or_exit(cJSON_PrintUnformatted(value)));
    cJSON_Delete(value);
    return quoted;
}

bool add_ci_job(const char *home, failure *why) {
    arena memory = {0};
    const char *top = find_repository(home, &memory);
    const char *path = arena_adopt(&memory, join_path(top, WORKFLOW_FILE));
    const char *real = arena_adopt(&memory, resolve_path(home));
    const char *folder = quote(arena_adopt(&memory, path_from(top, real)), &memory);
    const char *there = arena_adopt(&memory, peek_file(path, &(size_t){0}, &(failure){0}));
    const char *text = arena_adopt(&memory, format_text(WORKFLOW, folder));
    bool ok = there || write_output(path, &new_output, text, strlen(text), why);
    if (ok && !there) {
        print_line("Wrote %s, which needs Skink as the submodule " SUBMODULE ".", path);
    } else if (ok && !strstr(there, folder)) {
        print_line("Kept %s. See that it checks the fixtures in %s.", path, folder);
    }
    arena_free(&memory);
    return ok;
}
