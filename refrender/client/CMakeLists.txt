# The shaders for clients. They are text, so they come with the library and need no program.
get_filename_component(home .. ABSOLUTE)
set_property(GLOBAL PROPERTY skink_shader_home ${home})
include(../cmake/SkinkClientShaders.cmake)

if(SKINK_INSTALL)
  # Wherever the program goes, it looks for its files here.
  cmake_path(SET installed NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/skink)
  set(package ${CMAKE_INSTALL_LIBDIR}/cmake/skink)
  cmake_path(ABSOLUTE_PATH installed BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE full)
  file(RELATIVE_PATH home_from_package ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/skink ${full})
  configure_file(SkinkShaderHome.cmake.in SkinkShaderHome.cmake @ONLY)
  skink_client_shaders(${CMAKE_CURRENT_BINARY_DIR}/assembled)

  install(FILES ../cmake/SkinkClientShaders.cmake ${CMAKE_CURRENT_BINARY_DIR}/SkinkShaderHome.cmake
          DESTINATION ${package})
  install(DIRECTORY ../shaders ../client ${CMAKE_CURRENT_BINARY_DIR}/assembled
          DESTINATION ${installed}
          PATTERN CMakeLists.txt EXCLUDE PATTERN *.in EXCLUDE PATTERN runtime EXCLUDE)
endif()
