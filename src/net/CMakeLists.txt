corsac_layer(net USES base data storage content threads HEADERS net PRIVATE corsac::enet)
