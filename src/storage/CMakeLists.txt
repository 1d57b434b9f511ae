corsac_layer(storage USES os base files HEADERS storage value PRIVATE corsac::json corsac::zlib)
