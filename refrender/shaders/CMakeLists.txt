# The program carries the shaders as text, and compiles those that it draws with.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h */*.h */*.glsl */*.comp
     */*.json)
set(output ${CMAKE_CURRENT_BINARY_DIR}/built_in_shaders.c)
add_custom_command(
  OUTPUT ${output}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${output} -P ../cmake/EmbedShaders.cmake
  DEPENDS ${files} ../cmake/EmbedShaders.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)

add_library(shaders STATIC ${output})
target_include_directories(shaders PRIVATE ..)
