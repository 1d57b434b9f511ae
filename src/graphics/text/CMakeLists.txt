pkg_check_modules(TEXT_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL freetype2 harfbuzz fribidi libunibreak stb)
corsac_layer(text USES base HEADERS font PRIVATE PkgConfig::TEXT_LIBRARIES)

find_file(CORSAC_DEFAULT_FONT OpenSans-Regular.ttf PATHS /usr/share/fonts/truetype/open-sans REQUIRED)
find_file(CORSAC_FALLBACK_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED)
corsac_embed(corsac_text embeddedFonts / ${CORSAC_DEFAULT_FONT} ${CORSAC_FALLBACK_FONT})
