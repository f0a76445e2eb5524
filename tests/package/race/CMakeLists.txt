# A host whose edits race its jobs. It is built with the tests, and alone against a package.
cmake_minimum_required(VERSION 3.22)
project(race LANGUAGES C)

add_subdirectory(../../../docs/examples examples)
add_executable(race race.c)
target_link_libraries(race PRIVATE host)
