get_property(earlier GLOBAL PROPERTY CORSAC_LAYERS)
corsac_layer(love USES ${earlier})
target_link_libraries(corsac_love PRIVATE corsac::box2d_float)

target_link_libraries(corsac_love PRIVATE corsac::freetype)
corsac_font(default vera Vera.ttf)
corsac_embed(corsac_love embeddedLoveFonts / ${default})

set(shaders ${CMAKE_CURRENT_SOURCE_DIR}/graphics/shaders)
corsac_shaders(corsac_love loveStageCode ${shaders})
corsac_embed(corsac_love lovePreludes ${shaders} ${shaders}/builtins.glsl ${shaders}/vertex.glsl ${shaders}/pixel.glsl)
target_link_libraries(corsac_love PRIVATE corsac::openal)
