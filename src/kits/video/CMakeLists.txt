corsac_layer(video USES base files audio api HEADERS video PRIVATE corsac::theora corsac::ogg)
# GCC vectorises its loops only at this level.
set_property(SOURCE colors.cpp PROPERTY COMPILE_OPTIONS -O3)
