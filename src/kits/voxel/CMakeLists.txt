corsac_layer(voxel USES base files formats frame scene recorder api HEADERS voxel)
