find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
corsac_layer(storage USES base files HEADERS storage value PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
