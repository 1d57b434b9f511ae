corsac_layer(content USES os base data files formats storage HEADERS bitmap files json PRIVATE corsac::stb)
