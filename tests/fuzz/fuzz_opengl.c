// A pack's fragment shader, as far as the GLSL that glslang is given.
#include "engines/iris/options.h"
#include "fuzz/support.h"
#include "opengl/context.h"

bool try_input(const uint8_t *bytes, size_t size) {
    pack_options options = {0};
    gl_context gl = {{.root = "pack", .rewrite = rewrite_pack_file, .rewrite_context = &options}};
    gl_program *made = NULL;
    failure why = {0};
    serve_as_file("pack/final.fsh", bytes, size);
    program_request request = fixed_function(&gl, NULL, &made);
    request.files[FRAGMENT_STAGE] = open_rooted_file(&gl.files, "final.fsh", &why);
    bool ok = request.files[FRAGMENT_STAGE] && read_programs(&gl, &request, 1, &why);
    REQUIRE(ok || why.status == EXIT_BAD_INPUT);
    for (stage_kind kind = 0; ok && kind < STAGE_KINDS; kind++) {
        char *text = write_stage(&made->stages[kind], &made->link, &gl.uniforms.unsupplied);
        touch_text(text);
        free(text);
    }
    gl_context_free(&gl, NULL);
    pack_options_free(&options);
    return ok;
}
