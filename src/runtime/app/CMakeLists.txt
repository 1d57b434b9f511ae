find_package(nlohmann_json REQUIRED)
corsac_layer(app USES os base files formats desktop text recorder audio input api replay
             HEADERS app profiler_overlay
             PRIVATE nlohmann_json::nlohmann_json)

find_file(CORSAC_CODE_FONT DejaVuSansMono.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED)
corsac_embed(corsac_app codeFont / ${CORSAC_CODE_FONT})
