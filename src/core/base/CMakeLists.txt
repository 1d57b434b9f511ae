corsac_layer(base USES os HEADERS error math matrix near_far noise random triangles vector PUBLIC corsac::fmt corsac::glm
             PRIVATE corsac::backtrace corsac::stb corsac::tbb)
target_compile_definitions(corsac_base PUBLIC GLM_FORCE_DEPTH_ZERO_TO_ONE)

set_property(SOURCE caller.cpp PROPERTY COMPILE_DEFINITIONS
             CORSAC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CORSAC_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_options(corsac_base INTERFACE LINKER:--wrap=__cxa_throw)
# Fused multiply-adds would make a seed's numbers depend on the processor.
set_source_files_properties(random.cpp noise.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
