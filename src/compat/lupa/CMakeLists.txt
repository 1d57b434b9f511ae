corsac_layer(lupa USES base frame scene recorder)
