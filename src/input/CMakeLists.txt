corsac_layer(input USES base desktop HEADERS input)
