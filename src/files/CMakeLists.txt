corsac_layer(files USES base)
