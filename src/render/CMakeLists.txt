corsac_layer(render USES gfx gpu draw glsl)
corsac_shaders(corsac_render compiledShaders ${PROJECT_SOURCE_DIR}/shaders)
