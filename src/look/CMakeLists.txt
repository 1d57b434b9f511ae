corsac_layer(look USES base draw)
