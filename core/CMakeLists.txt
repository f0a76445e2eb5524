cmake_minimum_required(VERSION 3.22)
project(libskink LANGUAGES C)

include(cmake/Settings.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c client/*.c content/*.c light/*.c map/*.c
     material/*.c mesh/*.c protocol/*.c shading/*.c texture/*.c)
add_library(libskink STATIC ${sources})
add_library(skink::skink ALIAS libskink)
set_target_properties(libskink PROPERTIES EXPORT_NAME skink)
set(libraries libskink)

get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS) # WebAssembly cannot
if(can_share)
  # Only a DLL's objects may be marked for export.
  if(WIN32)
    add_library(libskink_shared SHARED ${sources})
  else()
    add_library(libskink_shared SHARED $<TARGET_OBJECTS:libskink>)
  endif()
  add_library(skink::shared ALIAS libskink_shared)
  set_target_properties(libskink_shared PROPERTIES EXPORT_NAME shared DEFINE_SYMBOL SKINK_BUILDING_DLL
                        EXCLUDE_FROM_ALL $<NOT:$<BOOL:${SKINK_INSTALL}>> VERSION ${skink_version}
                        SOVERSION 1) # raise it when a struct or a signature changes
  list(APPEND libraries libskink_shared)
endif()

foreach(library ${libraries})
  # The static one is position-independent too, since a client may be an engine's plug-in.
  set_target_properties(${library} PROPERTIES OUTPUT_NAME skink C_VISIBILITY_PRESET hidden
                        POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             PRIVATE .)
  target_compile_options(${library} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  # A client's linker can then drop what it never calls, and a test can trace what each call reaches.
  target_compile_options(${library} PRIVATE
                         "$<$<C_COMPILER_ID:GNU,Clang>:-ffunction-sections;-fdata-sections>")
  if(NOT SKINK_VECTOR_PATHS)
    target_compile_definitions(${library} PRIVATE SKINK_PLAIN_PATHS)
  endif()
  if(UNIX)
    target_link_libraries(${library} PRIVATE m)
  endif()
endforeach()

if(SKINK_INSTALL)
  include(cmake/Install.cmake)
endif()
