corsac_layer(ui USES base desktop frame text recorder audio input storage api HEADERS settings_screen ui)
