find_package(JPEG REQUIRED GLOBAL)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET GLOBAL spng)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET GLOBAL tinygltf)
find_package(nlohmann_json REQUIRED)
corsac_layer(formats USES base
             HEADERS obj pixels png texture
             PRIVATE JPEG::JPEG nlohmann_json::nlohmann_json PkgConfig::spng PkgConfig::tinygltf)
