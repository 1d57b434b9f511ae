corsac_layer(draw USES base gfx)
