# The targets of the libraries in sources.lock. Each has the path of its licence in the property CORSAC_LICENCE.
include_guard()
include(${CMAKE_CURRENT_LIST_DIR}/Sources.cmake)

# corsac::vma: the header of the Vulkan Memory Allocator.
function(corsac_find_vma)
  corsac_source(vma folder)
  add_library(corsac::vma INTERFACE IMPORTED GLOBAL)
  set_target_properties(corsac::vma PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${folder}/include
                                               CORSAC_LICENCE ${folder}/LICENSE.txt)
endfunction()

# corsac::luajit: the static library, with the fixes in patches/luajit. CORSAC_FOLDER has its Lua modules under jit/.
function(corsac_find_luajit)
  # LuaJIT's own flags are given so that the environment's, such as a sanitizer's, cannot reach the shared result.
  corsac_source(luajit folder make --directory=src --jobs=4 libluajit.a jit/vmdef.lua CC=${CMAKE_C_COMPILER} CFLAGS= LDFLAGS=
                BUILDMODE=static LJCORE_O=ljamalg.o TARGET_CFLAGS=-fPIE)
  add_library(corsac::luajit STATIC IMPORTED GLOBAL)
  set_target_properties(corsac::luajit PROPERTIES IMPORTED_LOCATION ${folder}/src/libluajit.a
                                                  INTERFACE_INCLUDE_DIRECTORIES ${folder}/src
                                                  INTERFACE_LINK_LIBRARIES "m;${CMAKE_DL_LIBS}"
                                                  CORSAC_FOLDER ${folder}/src
                                                  CORSAC_LICENCE ${folder}/COPYRIGHT)
endfunction()

# corsac::sdl: the static library, which loads the system's window and sound libraries at run time.
function(corsac_find_sdl)
  # SDL would leave out, without a word, each driver whose headers are missing.
  pkg_check_modules(SDL_DRIVERS REQUIRED alsa dbus-1 egl ibus-1.0 libdecor-0 libpipewire-0.3 libpulse libudev wayland-client
                    wayland-scanner x11 xcursor xext xfixes xi xkbcommon xrandr xscrnsaver)
  corsac_cmake_source(sdl folder FLAGS -DSDL_LEAN_AND_MEAN=1 ON SDL_STATIC
                      OFF SDL_SHARED SDL_TEST_LIBRARY SDL_INSTALL_CPACK SDL_GPU SDL_RENDER SDL_CAMERA SDL_HAPTIC SDL_POWER
                          SDL_SENSOR SDL_DIALOG SDL_OPENGL SDL_OPENGLES SDL_KMSDRM SDL_JACK SDL_SNDIO SDL_OSS SDL_LIBURING
                          SDL_HIDAPI_LIBUSB SDL_RPATH)
  add_library(corsac::sdl STATIC IMPORTED GLOBAL)
  set_target_properties(corsac::sdl PROPERTIES IMPORTED_LOCATION ${folder}/.prefix/lib/libSDL3.a
                                               INTERFACE_INCLUDE_DIRECTORIES ${folder}/.prefix/include
                                               INTERFACE_LINK_LIBRARIES "m;${CMAKE_DL_LIBS}"
                                               CORSAC_LICENCE ${folder}/LICENSE.txt)
endfunction()

corsac_find_sdl()
corsac_find_vma()
corsac_find_luajit()
