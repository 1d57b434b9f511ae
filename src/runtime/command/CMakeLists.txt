corsac_layer(command USES os base gpu storage content replay app HEADERS command_line corsac PUBLIC corsac::cli11)
set_property(SOURCE stamp.cpp PROPERTY COMPILE_DEFINITIONS CORSAC_VERSION="${PROJECT_VERSION}")
