corsac_layer(tilemap USES os base data files formats frame recorder api physics2d HEADERS tilemap PRIVATE corsac::pugixml)
# Fused multiply-adds would make a map's colliders depend on the processor.
target_compile_options(corsac_tilemap PRIVATE -ffp-contract=off)
