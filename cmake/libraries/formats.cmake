corsac_library(json PACKAGE nlohmann_json 3.11 TARGETS nlohmann_json::nlohmann_json INCLUDE include LICENCE LICENSE.MIT)
corsac_library(pugixml MODULES pugixml>=1.13 COMPILE src/pugixml.cpp DEFINE PUGIXML_NO_XPATH INCLUDE src
               LICENCE LICENSE.md)

corsac_library(zlib PACKAGE ZLIB 1.2.13 TARGETS ZLIB::ZLIB
               COMPILE adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c
               HEADERS zconf.h zlib.h LICENCE LICENSE)
corsac_library(minizip MODULES minizip SOURCE zlib NEEDS zlib
               COMPILE contrib/minizip/ioapi.c contrib/minizip/unzip.c contrib/minizip/zip.c
               INCLUDE contrib/minizip LICENCE contrib/minizip/MiniZip64_info.txt)

corsac_library(spng MODULES spng>=0.7 NEEDS zlib COMPILE spng/spng.c DEFINE SPNG_STATIC INCLUDE spng LICENCE LICENSE)
# It would take a folder that has no type for a path from its source.
corsac_library(jpeg PACKAGE JPEG TARGETS JPEG::JPEG
               CMAKE SET CMAKE_INSTALL_LIBDIR:STRING=lib ON REQUIRE_SIMD OFF ENABLE_SHARED WITH_TURBOJPEG
               STATIC jpeg LICENCE LICENSE.md README.ijg)

# Always pinned: the versions in Debian 12 and 13 take different callbacks.
get_target_property(json_folders corsac::json INTERFACE_INCLUDE_DIRECTORIES)
if(NOT json_folders)
  get_target_property(json_folders nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
endif()
list(TRANSFORM json_folders PREPEND -I)
corsac_library(tinygltf COMPILE tiny_gltf.cc FLAGS -O1 ${json_folders} -include nlohmann/json.hpp -DTINYGLTF_NO_INCLUDE_JSON
               DEFINE TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE HEADERS tiny_gltf.h LICENCE LICENSE)
