corsac_layer(post USES base gfx frame draw2d scene passes)
