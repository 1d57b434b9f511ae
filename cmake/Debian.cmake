# The Debian packages that `cpack` makes: corsac (the command) and corsac-dev (the C++ library).

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Corsac contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "code-first game framework")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# Whatever the builder's umask is.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME corsac)
set(CPACK_DEBIAN_COMMAND_DESCRIPTION "A Vulkan engine that is scripted in LuaJIT. This package has the corsac command,
which makes, runs, tests and packs games, and the manual.")
set(CPACK_DEBIAN_COMMAND_PACKAGE_SHLIBDEPS ON)
# The Vulkan loader, and the libraries for windows and sound, are opened at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_COMMAND_PACKAGE_DEPENDS libvulkan1)
set(CPACK_DEBIAN_COMMAND_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, git, libx11-6, libxcursor1, libxext6,\
 libxfixes3, libxi6, libxrandr2, libxss1, libwayland-client0, libwayland-cursor0, libwayland-egl1, libxkbcommon0,\
 libdecor-0-0, libdbus-1-3, libudev1, libpipewire-0.3-0 | libpulse0 | libasound2")
set(CPACK_DEBIAN_COMMAND_PACKAGE_SUGGESTS vulkan-validationlayers)

set(CPACK_DEBIAN_DEV_PACKAGE_NAME corsac-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The headers, the static library and the CMake package for games in C++.")
set(CPACK_DEBIAN_DEV_PACKAGE_RECOMMENDS "cmake, g++, make")
string(JOIN ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "corsac (= ${PROJECT_VERSION})" pkgconf
       glslang-dev glslang-tools spirv-tools libbullet-dev libflac-dev libfmt-dev libfreetype-dev libfribidi-dev
       libharfbuzz-dev
       libjpeg-dev libminizip-dev libmpg123-dev libogg-dev libopenal-dev libopenmpt-dev libopusfile-dev libsamplerate0-dev
       libpugixml-dev libsndfile1-dev libspng-dev libtbb-dev libunibreak-dev libvorbis-dev
       libdraco-dev libmeshoptimizer-dev libwebp-dev libpolyclipping-dev liblz4-dev libxxhash-dev libzstd-dev zlib1g-dev)
include(CPack)
