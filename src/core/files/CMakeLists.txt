corsac_layer(files USES os base PRIVATE corsac::minizip)
