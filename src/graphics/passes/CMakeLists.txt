corsac_layer(passes USES base gfx frame programs draw2d scene HEADERS profiler)
