corsac_layer(storage USES base files HEADERS storage value PRIVATE corsac::json corsac::zlib)
