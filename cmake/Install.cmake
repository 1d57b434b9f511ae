# `cmake --install`, and the Debian packages that `cpack` makes: corsac (the command) and corsac-dev (the C++ library).

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS corsac COMPONENT command)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT command)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT command)
install(DIRECTORY docs ${PROJECT_BINARY_DIR}/licences DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT command)

# The layers are the build's affair: a game gets them as one library, with the usage requirements of corsac::corsac.
list(TRANSFORM engine REPLACE "^.+$" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(corsac_installed STATIC ${objects})
add_dependencies(corsac_installed ${engine})
set_target_properties(corsac_installed PROPERTIES OUTPUT_NAME corsac EXPORT_NAME corsac)
foreach(property INTERFACE_COMPILE_FEATURES INTERFACE_COMPILE_OPTIONS)
  get_target_property(value corsac_engine ${property})
  set_property(TARGET corsac_installed PROPERTY ${property} ${value})
endforeach()
get_target_property(value corsac_base INTERFACE_LINK_OPTIONS)
target_link_options(corsac_installed INTERFACE ${value})

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/corsac)
set(version ${PROJECT_BINARY_DIR}/corsacConfigVersion.cmake)
write_basic_package_version_file(${version} COMPATIBILITY SameMajorVersion)
install(TARGETS corsac_installed EXPORT corsacTargets COMPONENT dev INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/corsac TYPE INCLUDE COMPONENT dev)
install(EXPORT corsacTargets NAMESPACE corsac:: DESTINATION ${package} COMPONENT dev)
install(FILES cmake/corsacConfig.cmake ${version} DESTINATION ${package} COMPONENT dev)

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
# The Vulkan loader is opened at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_COMMAND_PACKAGE_DEPENDS libvulkan1)
set(CPACK_DEBIAN_COMMAND_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, git")
set(CPACK_DEBIAN_COMMAND_PACKAGE_SUGGESTS vulkan-validationlayers)

set(CPACK_DEBIAN_DEV_PACKAGE_NAME corsac-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The headers, the static library and the CMake package for games in C++.")
set(CPACK_DEBIAN_DEV_PACKAGE_RECOMMENDS "cmake, g++, make")
string(JOIN ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "corsac (= ${PROJECT_VERSION})" pkgconf
       glslang-dev glslang-tools spirv-tools libflac-dev libfmt-dev libfreetype-dev libfribidi-dev libharfbuzz-dev
       libjpeg-dev libminizip-dev libmpg123-dev libogg-dev libopenal-dev libopusfile-dev libsamplerate0-dev
       libsdl2-dev libsndfile1-dev libspng-dev libstb-dev libtbb-dev libtinygltf-dev libunibreak-dev libvorbis-dev
       libx11-dev zlib1g-dev)
include(CPack)
