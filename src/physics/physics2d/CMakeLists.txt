corsac_layer(physics2d USES base draw2d recorder api physics HEADERS physics2d PRIVATE corsac::box2d corsac::clipper)
# Fused multiply-adds would make a run depend on the processor.
target_compile_options(corsac_physics2d PRIVATE -ffp-contract=off -fno-math-errno)
