# Each shader is compiled, checked and marked as exact, then embedded in the program.
find_program(GLSLC glslc REQUIRED)

add_executable(embed_shader ../gpu/embed/main.c ../gpu/exact.c ../support/console.c
                            ../support/failure.c ../support/files.c ../support/inputs.c
                            ../support/memory.c)
target_include_directories(embed_shader PRIVATE ..)

file(GLOB includes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.glsl *.h)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.comp *.frag *.vert)
foreach(shader IN LISTS shaders)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${shader}.spv)
  # Not optimised: the optimiser would rearrange arithmetic before it is marked.
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${GLSLC} -g -O0 --target-env=vulkan1.2 ${shader} -o ${output}
    DEPENDS ${shader} ${includes}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  list(APPEND compiled ${output})
endforeach()
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/code.c)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND embed_shader code ${embedded} ${compiled}
  DEPENDS ${compiled} embed_shader
  VERBATIM)

# The program carries their sources too, for the files that a user's folder leaves out.
set(output ${CMAKE_CURRENT_BINARY_DIR}/sources.c)
add_custom_command(
  OUTPUT ${output}
  COMMAND embed_shader text ${output} ${shaders} ${includes}
  DEPENDS ${shaders} ${includes} embed_shader
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)

add_library(shaders STATIC ${embedded} ${output})
target_include_directories(shaders PRIVATE ..)
target_link_libraries(shaders PRIVATE libskink)
