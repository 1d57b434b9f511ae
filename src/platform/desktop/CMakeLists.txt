corsac_layer(desktop USES os base files formats HEADERS file_dialogs input_event system window PRIVATE corsac::sdl)
corsac_embed(corsac_desktop defaultIcon ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/icon.png)
