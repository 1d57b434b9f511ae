corsac_layer(gfx USES base HEADERS gfx gfx/draw_call gfx/program gfx/resources)
# For the names of SPIR-V's numbers.
target_include_directories(corsac_gfx SYSTEM PRIVATE $<TARGET_PROPERTY:corsac::glslang,INTERFACE_INCLUDE_DIRECTORIES>)
