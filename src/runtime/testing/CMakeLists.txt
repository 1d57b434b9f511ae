corsac_layer(testing USES base files formats audio input storage api app HEADERS test)
