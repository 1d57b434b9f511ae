corsac_layer(data USES base HEADERS data PRIVATE corsac::lz4 corsac::md corsac::xxhash corsac::zlib corsac::zstd)
