// A pack's shaders.properties, with each value as a custom uniform's expression.
#include "engines/iris/expressions.h"
#include "engines/iris/properties.h"
#include "fuzz/support.h"

static bool look_up(const void *context, const formula_path *path, double *value, failure *why) {
    (void)context, (void)why;
    *value = (double)path->key_count;
    return true;
}

bool try_input(const uint8_t *bytes, size_t size) {
    shader_files files = {.root = "pack"};
    properties read;
    failure why = {0};
    serve_as_file("pack/shaders.properties", bytes, size);
    bool ok = read_properties(&files, "shaders.properties", "#define ON 1\n", &read, &why);
    for (size_t i = 0; ok && i < read.list.count; i++) {
        touch_text(read.list.items[i].key);
        const formula *root = parse_iris_expression(read.list.items[i].value, &read.text, &why);
        ok = root && evaluate_formula(root, look_up, &(expression_context){0}, &(double){0}, &why);
    }
    REQUIRE(ok || why.status == EXIT_BAD_INPUT);
    properties_free(&read);
    shader_files_free(&files);
    return ok;
}
