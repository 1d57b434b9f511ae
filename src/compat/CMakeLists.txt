corsac_layer(compat USES base frame scene recorder)
