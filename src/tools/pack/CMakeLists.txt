corsac_layer(pack USES os base files formats desktop replay
             PRIVATE corsac::json corsac::minizip corsac::zlib ${CMAKE_DL_LIBS})

include(${PROJECT_SOURCE_DIR}/cmake/Licences.cmake)
corsac_embed(corsac_pack builtInLicences ${CORSAC_LICENCE_FOLDER} ${CORSAC_LICENCES})
set_property(SOURCE licences.cpp PROPERTY COMPILE_DEFINITIONS
             CORSAC_VERSION="${PROJECT_VERSION}" CORSAC_MISSING_LICENCES="${CORSAC_MISSING_LICENCES}")
