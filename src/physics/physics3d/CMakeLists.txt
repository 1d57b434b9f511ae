corsac_layer(physics3d USES base files api terrain voxel physics PRIVATE corsac::bullet
             HEADERS physics3d physics3d/body physics3d/joint physics3d/shape physics3d/vehicle physics3d/world)
# Fused multiply-adds would make a replay depend on the processor.
target_compile_options(corsac_physics3d PRIVATE -ffp-contract=off)
