corsac_layer(shapes USES base)
