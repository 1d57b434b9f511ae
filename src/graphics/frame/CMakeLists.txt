corsac_layer(frame USES base gfx HEADERS camera draw light_map lighting material mesh panorama post ramp shader)
