# A project of its own, which knows Skink only as an installed package.
cmake_minimum_required(VERSION 3.22)
project(client LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)

find_package(skink 0.1 REQUIRED)
add_executable(minimal minimal.cpp)
target_link_libraries(minimal PRIVATE skink::skink)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(others REQUIRED IMPORTED_TARGET egl glesv2 stb)
add_executable(client drawing.cpp main.cpp materials.cpp server.cpp terrain.cpp)
target_link_libraries(client PRIVATE skink::shared PkgConfig::others Threads::Threads)
