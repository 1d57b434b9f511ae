corsac_layer(track USES base files formats draw api)
