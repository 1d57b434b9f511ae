corsac_layer(lights2d USES base gfx frame recorder api physics2d tilemap HEADERS lights2d)
corsac_shaders(corsac_lights2d lights2dCode ${CMAKE_CURRENT_SOURCE_DIR}/shaders)
