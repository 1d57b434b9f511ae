find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
corsac_layer(pack USES os base files formats desktop replay
             PRIVATE nlohmann_json::nlohmann_json PkgConfig::minizip ZLIB::ZLIB ${CMAKE_DL_LIBS})

include(${PROJECT_SOURCE_DIR}/cmake/Licences.cmake)
corsac_embed(corsac_pack builtInLicences ${CORSAC_LICENCE_FOLDER} ${CORSAC_LICENCES})
set_property(SOURCE licences.cpp PROPERTY COMPILE_DEFINITIONS
             CORSAC_VERSION="${PROJECT_VERSION}" CORSAC_MISSING_LICENCES="${CORSAC_MISSING_LICENCES}")
