corsac_layer(content USES os base data files formats storage HEADERS files json)
