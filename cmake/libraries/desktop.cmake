if(WIN32)
  set(sdl_links advapi32 gdi32 imm32 ole32 oleaut32 setupapi shell32 user32 uuid version winmm)
else()
  set(sdl_links m Threads::Threads ${CMAKE_DL_LIBS})
  # SDL loads these at run time, and would leave out, without a word, each driver whose headers are missing.
  pkg_check_modules(SDL_DRIVERS REQUIRED alsa dbus-1 egl ibus-1.0 libdecor-0 libpipewire-0.3 libpulse libudev
                    wayland-client wayland-scanner x11 xcursor xext xfixes xi xkbcommon xrandr xscrnsaver)
endif()

# Always pinned: Debian 12 has none, and it needs patches/sdl.
corsac_library(sdl CMAKE SYSTEM_HEADERS FLAGS -DSDL_LEAN_AND_MEAN=1 ON SDL_STATIC
               OFF SDL_SHARED SDL_TEST_LIBRARY SDL_INSTALL_CPACK SDL_GPU SDL_RENDER SDL_CAMERA SDL_HAPTIC SDL_POWER
                   SDL_SENSOR SDL_OPENGL SDL_OPENGLES SDL_KMSDRM SDL_JACK SDL_SNDIO SDL_OSS SDL_LIBURING
                   SDL_HIDAPI_LIBUSB SDL_RPATH
               STATIC SDL3 LINK ${sdl_links} LICENCE LICENSE.txt)
