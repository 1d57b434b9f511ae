corsac_layer(model USES base formats frame HEADERS model model_lights name_or_index pose)
# At -O2 GCC leaves the small vector functions as calls, which pass their arguments through memory.
target_compile_options(corsac_model PRIVATE $<$<CONFIG:Release>:-O3>)
