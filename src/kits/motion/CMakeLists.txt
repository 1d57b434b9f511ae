corsac_layer(motion USES base data files formats frame recorder api HEADERS camera2d sprites tweens)
