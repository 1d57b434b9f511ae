# glslang's package names these without finding them.
find_package(Threads REQUIRED)
find_package(glslang CONFIG REQUIRED GLOBAL)
corsac_layer(glsl USES base files gfx frame
             PRIVATE glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)

file(GLOB texts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/src/graphics/frame/*.inc)
corsac_embed(corsac_glsl shaderSources ${PROJECT_SOURCE_DIR} ${texts})
