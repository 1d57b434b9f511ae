# find_package(corsac) gives the target corsac::corsac. The engine is a static library, so a game links what it links.

include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
find_dependency(Threads)
find_dependency(glslang CONFIG)

pkg_check_modules(corsac_libraries QUIET IMPORTED_TARGET GLOBAL
                  flac fmt freetype2 fribidi harfbuzz libjpeg libmpg123 libunibreak minizip ogg openal opusfile
                  samplerate sdl2 sndfile spng stb tbb tinygltf vorbisfile x11 zlib)
if(NOT corsac_libraries_FOUND)
  set(corsac_FOUND FALSE)
  set(corsac_NOT_FOUND_MESSAGE "pkg-config lacks a library that Corsac links; install the packages in installing.md")
  return()
endif()

if(NOT TARGET corsac::corsac)
  include(${CMAKE_CURRENT_LIST_DIR}/corsacTargets.cmake)
  set_property(TARGET corsac::corsac APPEND PROPERTY INTERFACE_LINK_LIBRARIES
               $<LINK_ONLY:PkgConfig::corsac_libraries> $<LINK_ONLY:glslang::SPIRV> $<LINK_ONLY:glslang::glslang>
               $<LINK_ONLY:glslang::glslang-default-resource-limits> backtrace ${CMAKE_DL_LIBS})
endif()
