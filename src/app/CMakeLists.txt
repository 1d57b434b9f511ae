find_package(nlohmann_json REQUIRED)
corsac_layer(app USES base formats replay platform audio input api PRIVATE nlohmann_json::nlohmann_json)
