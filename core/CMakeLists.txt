file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(libskink ${sources})
add_library(skink::skink ALIAS libskink)
set_target_properties(libskink PROPERTIES OUTPUT_NAME skink C_VISIBILITY_PRESET hidden)
target_include_directories(libskink PUBLIC include PRIVATE .)
# A client's linker can then drop what it never calls, and a test can trace what each call reaches.
target_compile_options(libskink PRIVATE
                       "$<$<C_COMPILER_ID:GNU,Clang>:-ffunction-sections;-fdata-sections>")
if(UNIX)
  target_link_libraries(libskink PUBLIC m)
endif()
