find_package(nlohmann_json REQUIRED)
corsac_layer(cli OBJECT USES command script PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(corsac_cli PRIVATE CORSAC_VERSION="${PROJECT_VERSION}")

set(templates ${PROJECT_SOURCE_DIR}/templates)
file(GLOB_RECURSE game CONFIGURE_DEPENDS ${templates}/game/*)
corsac_embed(corsac_cli gameTemplate ${templates}/game ${game})
corsac_embed(corsac_cli editorTemplate ${templates} ${templates}/luarc.json)

add_executable(corsac)
target_link_libraries(corsac PRIVATE corsac_cli corsac_script)
set_target_properties(corsac PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS corsac)
