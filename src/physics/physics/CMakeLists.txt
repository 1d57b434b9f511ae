corsac_layer(physics USES base HEADERS physics)
