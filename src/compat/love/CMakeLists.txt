get_property(earlier GLOBAL PROPERTY CORSAC_LAYERS)
corsac_layer(love USES ${earlier})
