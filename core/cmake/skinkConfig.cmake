# find_package(skink) gives the libraries skink::skink, which is static, and skink::shared. Where the
# shaders are installed too, it gives skink_client_shaders(), and where the program is,
# skink::program and skink_add_fixture_tests().
include("${CMAKE_CURRENT_LIST_DIR}/SkinkTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SkinkShaderHome.cmake" OPTIONAL)
if(TARGET skink::program)
  include("${CMAKE_CURRENT_LIST_DIR}/SkinkFixtures.cmake")
endif()
