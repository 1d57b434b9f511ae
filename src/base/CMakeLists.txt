find_package(fmt REQUIRED GLOBAL)
find_package(glm REQUIRED GLOBAL)
corsac_layer(base PUBLIC fmt::fmt glm::glm)
target_compile_definitions(corsac_base PUBLIC GLM_FORCE_DEPTH_ZERO_TO_ONE)
