find_program(GLSLANG glslangValidator REQUIRED)

# corsac_shaders(TARGET FUNCTION FOLDER)
#
# Compiles each stage in FOLDER, and embeds it as NAME.spv (see corsac_embed). A stage may include the files beside it,
# those of shaders/, and the .inc files of src/graphics/frame.
function(corsac_shaders target function folder)
  set(shared ${PROJECT_SOURCE_DIR}/shaders)
  set(records ${PROJECT_SOURCE_DIR}/src/graphics/frame)
  file(GLOB stages CONFIGURE_DEPENDS ${folder}/*.vert ${folder}/*.frag ${folder}/*.comp)
  file(GLOB includes CONFIGURE_DEPENDS ${folder}/*.glsl ${folder}/*.inc ${shared}/*.glsl ${records}/*.inc)
  set(compiled "")
  foreach(stage ${stages})
    get_filename_component(name ${stage} NAME)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${GLSLANG} --target-env vulkan1.2 --quiet -I${shared} -I${records} -o ${output} ${stage}
      DEPENDS ${stage} ${includes}
      VERBATIM)
    list(APPEND compiled ${output})
  endforeach()
  corsac_embed(${target} ${function} ${CMAKE_CURRENT_BINARY_DIR} ${compiled})
endfunction()
