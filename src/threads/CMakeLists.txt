corsac_layer(threads USES os base files storage content HEADERS threads)
