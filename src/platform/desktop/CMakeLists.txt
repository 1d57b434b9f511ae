corsac_layer(desktop USES os base HEADERS input_event window PRIVATE corsac::sdl)
