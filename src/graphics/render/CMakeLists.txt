corsac_layer(render USES base gfx gpu frame draw2d passes post)
