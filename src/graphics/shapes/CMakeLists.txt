corsac_layer(shapes USES base HEADERS shapes)
