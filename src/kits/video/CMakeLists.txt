corsac_layer(video USES base files audio api HEADERS video PRIVATE corsac::theora corsac::ogg)
