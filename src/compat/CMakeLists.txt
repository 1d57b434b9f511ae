corsac_layer(compat USES base draw)
