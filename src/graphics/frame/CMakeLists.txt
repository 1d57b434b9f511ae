corsac_layer(frame USES base gfx HEADERS camera draw light_map lighting material mesh post ramp shader)
