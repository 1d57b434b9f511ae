if(CORSAC_PINNED)
  # For FreeType: colour emoji are PNGs, and WOFF2 is compressed with Brotli.
  corsac_library(png NEEDS zlib CMAKE OFF PNG_SHARED PNG_TESTS PNG_TOOLS STATIC png16 LICENCE LICENSE)
  corsac_library(brotlidec SOURCE brotli RUN cmake -E copy_directory c/include .prefix/include FLAGS -Ic/include
                 COMPILE c/common/constants.c c/common/context.c c/common/dictionary.c c/common/platform.c
                         c/common/shared_dictionary.c c/common/transform.c c/dec/bit_reader.c c/dec/decode.c
                         c/dec/huffman.c c/dec/state.c
                 LICENCE LICENSE)
endif()

# pkg-config's 24.3 is FreeType 2.12.
corsac_library(freetype MODULES freetype2>=24.3 NEEDS png brotlidec zlib
               CMAKE ON FT_REQUIRE_BROTLI FT_REQUIRE_PNG FT_REQUIRE_ZLIB FT_DISABLE_BZIP2 FT_DISABLE_HARFBUZZ
               STATIC freetype INCLUDE .prefix/include/freetype2 LICENCE LICENSE.TXT docs/FTL.TXT)
corsac_library(harfbuzz MODULES harfbuzz>=6 COMPILE src/harfbuzz.cc
               FLAGS -fno-exceptions -fno-rtti -DHB_NO_BUFFER_SERIALIZE -DHB_NO_BUFFER_VERIFY -DHB_NO_MATH -DHB_NO_PAINT
               INCLUDE src LINK Threads::Threads LICENCE COPYING)
corsac_library(fribidi MODULES fribidi>=1.0 CONFIGURE --disable-debug MAKE --directory=lib SHARED
               INCLUDE .prefix/include/fribidi LICENCE COPYING)
corsac_library(unibreak MODULES libunibreak
               COMPILE src/eastasianwidthdef.c src/emojidef.c src/graphemebreak.c src/linebreak.c src/linebreakdata.c
                       src/linebreakdef.c src/unibreakbase.c src/unibreakdef.c src/wordbreak.c
               INCLUDE src LICENCE LICENCE)

# The fonts that are built in are always pinned, so that text looks the same everywhere.
corsac_library(open_sans LICENCE "Apache License.txt")
corsac_library(dejavu_sans RUN cmake -E tar x data.tar.xz LICENCE usr/share/doc/fonts-dejavu-core/copyright)
corsac_library(dejavu_mono RUN cmake -E tar x data.tar.xz LICENCE usr/share/doc/fonts-dejavu-mono/copyright)
corsac_library(vera LICENCE COPYRIGHT.TXT)

# Sets VARIABLE to a file of that source, which corsac_embed lists by its name alone.
function(corsac_font variable source file)
  get_target_property(folder corsac::${source} CORSAC_FOLDER)
  file(GLOB_RECURSE path ${folder}/${file})
  set_source_files_properties(${path} PROPERTIES CORSAC_EMBED_AS ${file})
  set(${variable} ${path} PARENT_SCOPE)
endfunction()
