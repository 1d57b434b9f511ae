corsac_layer(voxel USES base files formats draw api)
