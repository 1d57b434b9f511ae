corsac_layer(recorder USES base post)
