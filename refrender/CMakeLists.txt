find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(deps REQUIRED IMPORTED_TARGET GLOBAL libcjson libdeflate libzip
                  libzstd sqlite3 nettle stb vulkan yaml-0.1)
pkg_check_modules(libpq REQUIRED libpq) # for its headers: see luanti/libpq.h

add_compile_definitions(_GNU_SOURCE SKINK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_subdirectory(shaders)

# Everything but the command line, so that the unit tests can link it.
file(GLOB sources CONFIGURE_DEPENDS support/*.c formats/*.c luanti/*.c fixture/*.c scene/*.c
     compiler/*.c compiler/*/*.c gpu/*.c render/*.c opengl/*.c engines/*.c engines/*/*.c gate/*.c tools/*/*.c)
add_library(refrender STATIC ${sources})
target_include_directories(refrender PUBLIC .)
target_include_directories(refrender SYSTEM PRIVATE ${libpq_INCLUDE_DIRS})
target_compile_definitions(refrender INTERFACE _GNU_SOURCE)
target_link_libraries(refrender PUBLIC libskink PkgConfig::deps Threads::Threads csv leveldb
                      tinyexr m PRIVATE shaders ${CMAKE_DL_LIBS})

# glslang is static and in C++. Its parts name each other, and differ from one version to the next.
pkg_check_modules(glslang REQUIRED spirv glslang)
target_link_libraries(refrender PRIVATE glslang-default-resource-limits
                      -Wl,--start-group ${glslang_LIBRARIES} -Wl,--end-group stdc++)

file(GLOB sources CONFIGURE_DEPENDS cli/*.c)
add_executable(skink ${sources})
target_link_libraries(skink PRIVATE refrender)
add_executable(skink::program ALIAS skink)
set_target_properties(skink PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      EXPORT_NAME program)

include(cmake/Launchers.cmake)
include(cmake/SkinkFixtures.cmake)
if(SKINK_INSTALL)
  include(cmake/Install.cmake)
endif()
