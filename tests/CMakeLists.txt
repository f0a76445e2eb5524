find_package(PkgConfig REQUIRED)
pkg_check_modules(check REQUIRED IMPORTED_TARGET check)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
# The system's interpreter first: it is the one that sees the distribution's Pillow.
find_program(SKINK_PYTHON python3 HINTS /usr/bin REQUIRED)

set(skip_status 77)

option(SKINK_COVERAGE "Count the core's branches, for ci/coverage" OFF)
if(SKINK_COVERAGE)
  # Clang numbers the source's branches before it optimises.
  target_compile_options(libskink PRIVATE -O1 -fprofile-instr-generate -fcoverage-mapping)
  target_link_options(libskink INTERFACE -fprofile-instr-generate)
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/core)
target_compile_definitions(test_support PUBLIC SKINK_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC refrender PkgConfig::check PkgConfig::png
                      PRIVATE SPIRV-Tools stdc++)

# unit/PART/test_TOPIC.c is the program and the test PART.TOPIC.
add_custom_target(core_tests)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*/test_*.c)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "unit/(.*)/test_(.*)\\.c" "\\1.\\2" name ${source})
  add_executable(${name} ${source} unit/main.c)
  target_link_libraries(${name} PRIVATE test_support)
  if(name MATCHES "^core")
    add_dependencies(core_tests ${name})
    # For support/sweep.c.
    target_link_options(${name} PRIVATE LINKER:--wrap=malloc,--undefined=__wrap_malloc)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE ${skip_status} LABELS unit)
  if(SKINK_COVERAGE) # %m adds up a test's processes, but alone it can be the same for two programs
    set(profile ${PROJECT_BINARY_DIR}/profiles/${name}-%m.profraw)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT LLVM_PROFILE_FILE=${profile})
  endif()
endforeach()

# cli/test_TOPIC.py is the test cli.TOPIC.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cli cli/test_*.py)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "test_(.*)\\.py" "cli.\\1" name ${source})
  add_test(NAME ${name} COMMAND ${SKINK_PYTHON} -B -m unittest -v ${source}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(${name} PROPERTIES LABELS cli
                       ENVIRONMENT "SKINK=$<TARGET_FILE:skink>;LIBSKINK=$<TARGET_FILE:libskink>"
                       SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endforeach()

# bench/bench_TOPIC.c is the program bench_TOPIC. Benchmarks are never tests.
file(GLOB sources CONFIGURE_DEPENDS bench/bench_*.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
endforeach()

add_subdirectory(fuzz)
add_subdirectory(package/race)

skink_add_fixture_tests(${PROJECT_SOURCE_DIR}/fixtures)
# ci/test leaves that label to the gate. This one runs there too, to prove the function.
set_tests_properties(fixture.sky_probe PROPERTIES LABELS cli)
