pkg_check_modules(minizip REQUIRED IMPORTED_TARGET GLOBAL minizip)
corsac_layer(files USES os base PRIVATE PkgConfig::minizip)
