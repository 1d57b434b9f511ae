pkg_check_modules(minizip REQUIRED IMPORTED_TARGET GLOBAL minizip)
find_package(ZLIB REQUIRED)
corsac_layer(files USES base PRIVATE PkgConfig::minizip ZLIB::ZLIB)
