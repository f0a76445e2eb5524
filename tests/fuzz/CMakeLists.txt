option(SKINK_LIBFUZZER "Link the fuzz targets with libFuzzer, as run.sh does" OFF)

add_library(fuzz_support OBJECT support.c $<$<NOT:$<BOOL:${SKINK_LIBFUZZER}>>:replay.c>)
target_include_directories(fuzz_support PUBLIC ..)
target_link_libraries(fuzz_support PUBLIC refrender PkgConfig::png)
target_link_options(fuzz_support INTERFACE LINKER:--wrap=is_file,--wrap=read_file,--wrap=say
                    $<$<BOOL:${SKINK_LIBFUZZER}>:-fsanitize=fuzzer>)

# fuzz_TOPIC.c is the program fuzz_TOPIC, and the test fuzz.TOPIC replays the files in TOPIC/.
add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fuzz_*.c)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "fuzz_(.*)\\.c" "\\1" topic ${source})
  add_executable(fuzz_${topic} ${source})
  target_link_libraries(fuzz_${topic} PRIVATE fuzz_support)
  add_dependencies(fuzzers fuzz_${topic})
  file(GLOB inputs CONFIGURE_DEPENDS ${topic}/*)
  add_test(NAME fuzz.${topic} COMMAND fuzz_${topic} ${inputs})
  set_tests_properties(fuzz.${topic} PROPERTIES LABELS unit)
endforeach()
