corsac_layer(audio USES base files)
