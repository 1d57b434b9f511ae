corsac_layer(formats USES os base
             HEADERS obj pixels png texture
             PRIVATE corsac::draco corsac::jpeg corsac::json corsac::meshoptimizer corsac::spng corsac::tinygltf corsac::webp)
