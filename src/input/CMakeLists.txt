corsac_layer(input USES base platform HEADERS input)
