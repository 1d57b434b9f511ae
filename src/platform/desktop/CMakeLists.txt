pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.26)
pkg_check_modules(Xlib REQUIRED IMPORTED_TARGET GLOBAL x11>=1.7)
corsac_layer(desktop USES base HEADERS input_event window PRIVATE PkgConfig::SDL2 PkgConfig::Xlib)
# Xlib takes names such as Window and None for itself.
set_source_files_properties(display_scale.cpp x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
