# The program, what it reads, the scripts and the manual.

# Wherever the program goes, it looks for its files here.
cmake_path(SET home NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/skink)

install(TARGETS skink EXPORT skink)
install(FILES cmake/SkinkFixtures.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/skink)
install(DIRECTORY ../fixtures ../golden DESTINATION ${home})
install(DIRECTORY ../docs/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/skink)
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/skink RENAME copyright)

# Not the scripts that make the built-in fixtures, which write into the checkout.
install(DIRECTORY ../scripts DESTINATION ${home} USE_SOURCE_PERMISSIONS
        REGEX "/scripts/(art|make_art\\.py|probe_values\\.py|reference)$|/(__pycache__|\\.mypy_cache)$"
        EXCLUDE)
foreach(script IN LISTS user_scripts)
  write_launcher(${script} share/skink/scripts ${CMAKE_CURRENT_BINARY_DIR}/launchers)
endforeach()
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/launchers/ TYPE BIN USE_SOURCE_PERMISSIONS)

set(manual_sources ${CMAKE_CURRENT_LIST_DIR}/WriteManual.cmake ${CMAKE_CURRENT_LIST_DIR}/skink.1.in)
set_property(TARGET skink APPEND PROPERTY LINK_DEPENDS ${manual_sources})
add_custom_command(
  TARGET skink POST_BUILD
  COMMAND ${CMAKE_COMMAND} "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -DSKINK=$<TARGET_FILE:skink>
          -P ${CMAKE_CURRENT_LIST_DIR}/WriteManual.cmake
  BYPRODUCTS skink.1
  VERBATIM)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/skink.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# So that a folder in which only the program was asked for can be installed.
add_dependencies(skink libskink_shared)
