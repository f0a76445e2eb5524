# How all of Skink is compiled. The first project to include this is the whole tree or, where a host
# adds core/ alone, the library. Nothing here reaches a host's own targets.
include_guard(DIRECTORY)

option(SKINK_INSTALL "Make Skink's install rules" ${PROJECT_IS_TOP_LEVEL})
option(SKINK_VECTOR_PATHS "Give the library's hot loops vector paths, chosen at run time" ON)
option(SKINK_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

# Not given to project(), which would make it the version of a host that has none.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../include/skink/base.h skink_version
     REGEX "^#define SKINK_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" skink_version "${skink_version}")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()
if(SKINK_INSTALL)
  include(GNUInstallDirs)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # The output must not change with a host's -ffast-math, nor with a fused multiply-add, which
  # rounds once where the source rounds twice.
  add_compile_options(-ffp-contract=off -fno-fast-math -fno-math-errno -fno-trapping-math)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                      -Wformat=2 -Wvla -Wundef -Wno-missing-field-initializers
                      $<$<BOOL:${SKINK_WARNINGS_AS_ERRORS}>:-Werror>)
  if(NOT MINGW) # whose own isnan() sets it off
    add_compile_options(-Wfloat-conversion)
  endif()
endif()

# GCC 12 drops the rounding from (double)(float)x when it packs neighbouring values into a vector.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
