corsac_layer(programs USES frame glsl)
corsac_shaders(corsac_programs compiledShaders ${PROJECT_SOURCE_DIR}/shaders)
