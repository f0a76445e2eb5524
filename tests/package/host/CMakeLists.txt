# A project that takes the library in as source, from a folder or from git.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES C)

if(SKINK_FOLDER)
  add_subdirectory(${SKINK_FOLDER} skink)
else()
  include(FetchContent)
  FetchContent_Declare(skink GIT_REPOSITORY ${SKINK_URL} GIT_TAG main)
  FetchContent_MakeAvailable(skink)
endif()

foreach(library skink shared)
  add_executable(with_${library} host.c)
  target_link_libraries(with_${library} PRIVATE skink::${library})
endforeach()
