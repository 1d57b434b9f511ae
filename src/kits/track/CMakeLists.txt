corsac_layer(track USES base files formats frame api HEADERS track)
# The road is meshed for each view in each frame, with small vector functions that GCC leaves as calls at -O2.
target_compile_options(corsac_track PRIVATE $<$<CONFIG:Release>:-O3>)
