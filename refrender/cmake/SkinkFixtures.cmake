# skink_add_fixture_tests(FOLDER [ARGUMENT...]) makes each FOLDER/NAME.json the test fixture.NAME.
# The arguments go to `skink check`. The program is skink::program, or else the one on PATH.
function(skink_add_fixture_tests folder)
  set(program skink)
  if(TARGET skink::program)
    set(program skink::program)
  endif()
  get_filename_component(folder "${folder}" ABSOLUTE)
  file(GLOB fixtures CONFIGURE_DEPENDS "${folder}/*.json")
  if(NOT fixtures)
    message(FATAL_ERROR "${folder} holds no fixtures")
  endif()
  foreach(fixture IN LISTS fixtures)
    get_filename_component(name "${fixture}" NAME_WLE)
    add_test(NAME "fixture.${name}" COMMAND ${program} check "${fixture}"
             --out "${CMAKE_CURRENT_BINARY_DIR}/skink-out/${name}" ${ARGN})
    set_tests_properties("fixture.${name}" PROPERTIES LABELS fixture)
  endforeach()
endfunction()
