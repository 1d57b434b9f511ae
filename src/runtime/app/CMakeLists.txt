corsac_layer(app USES os base files formats desktop text recorder audio input storage threads net api replay
             HEADERS app profiler_overlay
             PRIVATE corsac::json)

corsac_font(font dejavu_mono DejaVuSansMono.ttf)
corsac_embed(corsac_app codeFont / ${font})
set_source_files_properties(errors/notice.cpp PROPERTIES COMPILE_DEFINITIONS CORSAC_VERSION="${PROJECT_VERSION}")
