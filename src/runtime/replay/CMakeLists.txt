find_package(ZLIB REQUIRED)
corsac_layer(replay USES base files HEADERS replay PRIVATE ZLIB::ZLIB)
