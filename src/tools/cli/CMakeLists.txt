corsac_layer(cli OBJECT USES os base files desktop gpu storage replay command script pack PRIVATE corsac::json)
target_compile_definitions(corsac_cli PRIVATE CORSAC_VERSION="${PROJECT_VERSION}")

set(templates ${PROJECT_SOURCE_DIR}/templates)
file(GLOB_RECURSE game CONFIGURE_DEPENDS ${templates}/game/*)
corsac_embed(corsac_cli gameTemplate ${templates}/game ${game})
corsac_embed(corsac_cli editorTemplate ${templates} ${templates}/luarc.json)

add_executable(corsac)
target_link_libraries(corsac PRIVATE corsac_cli corsac_script)
set_target_properties(corsac PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT WIN32)
  # A copy of this program is each packed game's, with its libraries in lib/. Unlike the newer RUNPATH, an RPATH also
  # serves the libraries that those need.
  set_target_properties(corsac PROPERTIES BUILD_RPATH $ORIGIN/lib INSTALL_RPATH $ORIGIN/lib)
  target_link_options(corsac PRIVATE LINKER:--disable-new-dtags)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Licences.cmake)
corsac_gather_licences(corsac)
