# The libraries, their headers, and the files by which CMake and pkg-config find them.
include(CMakePackageConfigHelpers)

install(TARGETS ${libraries} EXPORT skink
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)

write_basic_package_version_file(skinkConfigVersion.cmake VERSION ${skink_version}
                                 COMPATIBILITY AnyNewerVersion)
install(EXPORT skink NAMESPACE skink:: FILE SkinkTargets.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/skink)
install(FILES cmake/skinkConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/skinkConfigVersion.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/skink)

# Its paths start from the file itself, so that they hold for any --prefix, and after a move.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/skink.pc.in skink.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/skink.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
