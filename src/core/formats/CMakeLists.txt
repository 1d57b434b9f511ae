corsac_layer(formats USES os base
             HEADERS obj pixels png texture
             PRIVATE corsac::jpeg corsac::json corsac::spng corsac::tinygltf)
