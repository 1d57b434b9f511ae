corsac_layer(model USES base formats)
