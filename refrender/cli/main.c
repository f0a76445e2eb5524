#include "cli/commands.h"
#include "support/annotation.h"
#include "support/drafts.h"
#include "support/interruption.h"

#include <errno.h>
#include <skink/base.h>
#include <stdio.h>
#include <string.h>

static const command *const commands[] = {
    &render_command,  &check_command,   &approve_command, &diff_command,
    &measure_command, &init_command,    &devices_command, &settings_command,
    &shaders_command, &ab_command,      &truth_command,   &pixel_command,
    &export_command,  &compose_command, &cap_command,     &audit_command,
    &preview_command, &pack_command,    &lint_command,    &classify_command,
    &view_command,    &world_command,   &expand_command,  NULL,
};

static void print_usage(FILE *stream) {
    fputs("Usage: skink COMMAND [ARGUMENT...]\n\n", stream);
    for (const command *const *listed = commands; *listed; listed++) {
        fprintf(stream, "  %-10s%s\n", (*listed)->name, (*listed)->summary);
    }
    fputs("\n'skink COMMAND --help' lists a command's options.\n", stream);
}

static bool dispatch(int argc, char **argv, failure *why) {
    const char *name = argv[0];
    if (strcmp(name, "help") == 0 && argc > 1 && strcmp(argv[1], name) != 0) {
        return dispatch(2, (char *[]){argv[1], (char[]){"--help"}, NULL}, why);
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return true;
    }
    if (strcmp(name, "--version") == 0) {
        puts("skink " SKINK_VERSION);
        return true;
    }
    for (const command *const *listed = commands; *listed; listed++) {
        if (strcmp(name, (*listed)->name) == 0) {
            return run_command(*listed, argc, argv, why);
        }
    }
    return FAIL(why, "unknown command '%s'; see 'skink --help'", name);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    remove_drafts_on_signals();
    failure why = {0};
    bool ok = dispatch(argc - 1, argv + 1, &why);
    if ((fflush(stdout) != 0 || ferror(stdout)) && ok) {
        ok = FAIL(&why, "standard output: %s", strerror(errno));
    }
    if (!ok) {
        say("%s", why.message);
    }
    if (!ok && why.status != EXIT_CHECK_FAILED) {
        annotate_error("skink", why.message, NULL, NULL);
    }
    end_if_interrupted();
    return ok ? EXIT_GOOD : (int)why.status;
}
