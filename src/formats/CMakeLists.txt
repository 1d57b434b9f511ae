find_package(JPEG REQUIRED GLOBAL)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET GLOBAL spng)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET GLOBAL tinygltf)
corsac_layer(formats USES base PRIVATE JPEG::JPEG PkgConfig::spng PkgConfig::tinygltf)
