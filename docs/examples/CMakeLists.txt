# A project of its own. It takes Skink from git if SKINK_URL is set, or else as it is installed.
cmake_minimum_required(VERSION 3.22)
project(examples LANGUAGES C)

if(SKINK_URL)
  include(FetchContent)
  FetchContent_Declare(skink GIT_REPOSITORY ${SKINK_URL} GIT_TAG main)
  FetchContent_MakeAvailable(skink)
elseif(NOT TARGET skink::skink)
  find_package(skink REQUIRED)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libzstd stb zlib)
pkg_check_modules(graphics REQUIRED IMPORTED_TARGET egl opengl)

add_library(host STATIC host.c workers.c)
target_include_directories(host PUBLIC .)
target_link_libraries(host PUBLIC skink::skink Threads::Threads PkgConfig::codecs)

add_executable(first_mesh first_mesh.c)
target_link_libraries(first_mesh PRIVATE host)

skink_client_shaders(${PROJECT_BINARY_DIR}/shaders EDITS ${SHADER_EDITS})
add_executable(replay replay.c drawing.c lighting.c programs.c)
target_include_directories(replay PRIVATE ${PROJECT_BINARY_DIR}/shaders)
target_compile_definitions(replay PRIVATE SHADER_FOLDER="${PROJECT_BINARY_DIR}/shaders")
target_link_libraries(replay PRIVATE host PkgConfig::graphics m)
