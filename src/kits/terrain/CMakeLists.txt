corsac_layer(terrain USES os base files formats frame recorder storage api HEADERS terrain PRIVATE corsac::zlib)
# Fused multiply-adds would make a seed's land depend on the processor.
target_compile_options(corsac_terrain PRIVATE -ffp-contract=off)

corsac_shaders(corsac_terrain terrainCode ${CMAKE_CURRENT_SOURCE_DIR}/shaders)
file(GLOB texts CONFIGURE_DEPENDS shaders/*)
corsac_embed(corsac_terrain terrainSources ${CMAKE_CURRENT_SOURCE_DIR} ${texts})
