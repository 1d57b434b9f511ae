corsac_layer(gfx USES base HEADERS gfx gfx/draw_call gfx/program gfx/resources)
