corsac_layer(api USES base files formats platform gfx shapes draw compat glsl look model render text audio)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)
target_link_libraries(corsac_api PRIVATE PkgConfig::STB)
