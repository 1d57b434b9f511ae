corsac_layer(api USES base files formats desktop gfx frame glsl shapes text model draw2d scene recorder look render audio compat
             HEADERS assets loader raw_draw)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)
target_link_libraries(corsac_api PRIVATE PkgConfig::STB)
