# `cpack` makes one Debian package of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_VERSION ${skink_version})
set(CPACK_PACKAGE_CONTACT "The Skink authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Luanti materials library and its reference renderer")
set(CPACK_PACKAGE_DESCRIPTION "\
libskink turns a Luanti game's nodes, textures and map into materials and
meshes. skink draws them without a display, to golden images and numbers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# What no link reveals: lavapipe, PostgreSQL's library and the scripts' interpreter.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers, libpq5, python3 (>= 3.10)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "luanti-server | minetest-server")

include(CPack)
