# find_package(skink) gives the libraries skink::skink, which is static, and skink::shared. Where the
# program is installed too, it gives skink::program and skink_add_fixture_tests().
include("${CMAKE_CURRENT_LIST_DIR}/SkinkTargets.cmake")
if(TARGET skink::program)
  include("${CMAKE_CURRENT_LIST_DIR}/SkinkFixtures.cmake")
endif()
