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
corsac_library(webp MODULES libwebp>=1.2
               CMAKE OFF WEBP_BUILD_ANIM_UTILS WEBP_BUILD_CWEBP WEBP_BUILD_DWEBP WEBP_BUILD_GIF2WEBP WEBP_BUILD_IMG2WEBP
                         WEBP_BUILD_VWEBP WEBP_BUILD_WEBPINFO WEBP_BUILD_LIBWEBPMUX WEBP_BUILD_WEBPMUX WEBP_BUILD_EXTRAS
                         WEBP_USE_THREAD
               STATIC webpdecoder LICENCE COPYING PATENTS)

corsac_library(meshoptimizer PACKAGE meshoptimizer TARGETS meshoptimizer::meshoptimizer
               COMPILE src/indexcodec.cpp src/vertexcodec.cpp src/vertexfilter.cpp HEADERS src/meshoptimizer.h
               LICENCE LICENSE.md)

# Only what decodes the meshes of glTF. Draco's own build always makes its encoder and its tools too.
set(draco_files
    attributes/attribute_octahedron_transform attributes/attribute_quantization_transform attributes/attribute_transform
    attributes/geometry_attribute attributes/point_attribute compression/attributes/attributes_decoder
    compression/attributes/sequential_attribute_decoder compression/attributes/sequential_attribute_decoders_controller
    compression/attributes/sequential_integer_attribute_decoder
    compression/attributes/sequential_normal_attribute_decoder
    compression/attributes/sequential_quantization_attribute_decoder compression/bit_coders/direct_bit_decoder
    compression/bit_coders/rans_bit_decoder compression/decode compression/entropy/symbol_decoding
    compression/mesh/mesh_decoder compression/mesh/mesh_edgebreaker_decoder
    compression/mesh/mesh_edgebreaker_decoder_impl compression/mesh/mesh_sequential_decoder
    compression/point_cloud/point_cloud_decoder core/bit_utils core/bounding_box core/data_buffer core/decoder_buffer
    core/draco_types core/options core/quantization_utils mesh/corner_table mesh/mesh mesh/mesh_attribute_corner_table
    metadata/geometry_metadata metadata/metadata metadata/metadata_decoder point_cloud/point_cloud)
list(TRANSFORM draco_files REPLACE "^.+$" "src/draco/\\0.cc")
# Debian 13's pkg-config file for it has relative paths.
corsac_library(draco PACKAGE draco TARGETS draco::draco RUN cmake -E touch src/draco/draco_features.h
               COMPILE ${draco_files} FLAGS -Isrc -include cstdint INCLUDE src LICENCE LICENSE
               DEFINE DRACO_MESH_COMPRESSION_SUPPORTED DRACO_NORMAL_ENCODING_SUPPORTED DRACO_STANDARD_EDGEBREAKER_SUPPORTED)

# Always pinned: the versions in Debian 12 and 13 take different callbacks. Its namespace is renamed, since Debian 13's
# Draco exports another build of it.
get_target_property(json_folders corsac::json INTERFACE_INCLUDE_DIRECTORIES)
if(NOT json_folders)
  get_target_property(json_folders nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
endif()
list(TRANSFORM json_folders PREPEND -I)
corsac_library(tinygltf COMPILE tiny_gltf.cc FLAGS -O1 ${json_folders} -include nlohmann/json.hpp -DTINYGLTF_NO_INCLUDE_JSON
               DEFINE TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE tinygltf=corsac_tinygltf
               HEADERS tiny_gltf.h LICENCE LICENSE)
