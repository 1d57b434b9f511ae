corsac_layer(pack USES os base files formats desktop replay command PRIVATE corsac::json corsac::minizip corsac::zlib)
