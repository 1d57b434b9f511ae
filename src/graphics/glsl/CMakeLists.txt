corsac_layer(glsl USES os base files gfx frame PRIVATE corsac::glslang)

file(GLOB texts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/src/graphics/frame/*.inc)
corsac_embed(corsac_glsl shaderSources ${PROJECT_SOURCE_DIR} ${texts})
