corsac_layer(formats USES base
             HEADERS obj pixels png texture
             PRIVATE corsac::jpeg corsac::json corsac::spng corsac::tinygltf)
