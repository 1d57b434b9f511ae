corsac_layer(api USES base files formats desktop gfx frame glsl shapes text model draw2d scene recorder look render audio
             content lupa HEADERS assets batch loader raw_draw PRIVATE corsac::stb)
