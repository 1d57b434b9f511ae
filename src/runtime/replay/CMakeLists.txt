corsac_layer(replay USES os base files HEADERS replay PRIVATE corsac::zlib)
