corsac_layer(formats USES os base data
             HEADERS obj pixels png texels texture
             PRIVATE corsac::draco corsac::jpeg corsac::json corsac::meshoptimizer corsac::spng corsac::tinygltf corsac::webp)
