corsac_layer(replay USES base files HEADERS replay PRIVATE corsac::zlib)
