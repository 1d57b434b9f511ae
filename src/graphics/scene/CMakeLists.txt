corsac_layer(scene USES base gfx frame)
