cmake_minimum_required(VERSION 3.22)
project(skink VERSION 0.1.0 LANGUAGES C)

option(SKINK_BUILD_PROGRAM "Build the skink renderer" ${PROJECT_IS_TOP_LEVEL})
option(SKINK_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SKINK_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # A fused multiply-add rounds once where the source rounds twice, which changes the output.
  add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                      -Wformat=2 -Wvla -Wundef -Wfloat-conversion -Wno-missing-field-initializers
                      $<$<BOOL:${SKINK_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

# GCC 12 drops the rounding from (double)(float)x when it packs neighbouring values into a vector.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

add_subdirectory(core)
if(SKINK_BUILD_PROGRAM)
  add_subdirectory(refrender)
endif()
if(SKINK_BUILD_PROGRAM AND SKINK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
