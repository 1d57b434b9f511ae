corsac_layer(look USES base frame recorder HEADERS emitter mist sky)
