find_package(ZLIB REQUIRED)
corsac_layer(terrain USES base files formats draw storage api PRIVATE ZLIB::ZLIB)
# Fused multiply-adds would make a seed's land depend on the processor.
target_compile_options(corsac_terrain PRIVATE -ffp-contract=off)
