corsac_layer(files USES os base data PRIVATE corsac::minizip)
