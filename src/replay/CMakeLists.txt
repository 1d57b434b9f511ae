find_package(ZLIB REQUIRED)
corsac_layer(replay USES base files PRIVATE ZLIB::ZLIB)
