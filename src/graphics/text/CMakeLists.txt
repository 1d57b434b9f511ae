corsac_layer(text USES base HEADERS font
             PRIVATE corsac::freetype corsac::fribidi corsac::harfbuzz corsac::pugixml corsac::stb corsac::unibreak)

corsac_font(default open_sans OpenSans-Regular.ttf)
corsac_font(fallback dejavu_sans DejaVuSans.ttf)
corsac_embed(corsac_text embeddedFonts / ${default} ${fallback})
