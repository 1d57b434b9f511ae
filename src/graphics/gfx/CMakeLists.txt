corsac_layer(gfx USES base)
