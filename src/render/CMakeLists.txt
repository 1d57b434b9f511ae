find_program(GLSLANG glslangValidator REQUIRED)
corsac_layer(render USES gfx gpu draw)

set(folder ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB stages CONFIGURE_DEPENDS ${folder}/*.vert ${folder}/*.frag ${folder}/*.comp)
file(GLOB includes CONFIGURE_DEPENDS ${folder}/*.glsl ${PROJECT_SOURCE_DIR}/src/draw/*.inc)
set(compiled "")
foreach(stage ${stages})
  get_filename_component(name ${stage} NAME)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${GLSLANG} --target-env vulkan1.2 --quiet -I${PROJECT_SOURCE_DIR}/src/draw -o ${output} ${stage}
    DEPENDS ${stage} ${includes}
    VERBATIM)
  list(APPEND compiled ${output})
endforeach()
corsac_embed(corsac_render compiledShaders ${CMAKE_CURRENT_BINARY_DIR} ${compiled})
