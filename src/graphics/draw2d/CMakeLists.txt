corsac_layer(draw2d USES base gfx frame programs)
