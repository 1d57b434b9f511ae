if(NOT CORSAC_FUZZ)
  # The targets, for the tests in this folder.
  file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
  add_library(corsac_fuzz STATIC ${sources})
  target_include_directories(corsac_fuzz PUBLIC ..)
  target_compile_options(corsac_fuzz PRIVATE -O0)
  target_link_libraries(corsac_fuzz PUBLIC corsac_content corsac_glsl corsac_model corsac_replay corsac_terrain corsac_track
                        corsac_motion corsac_text corsac_tilemap corsac_voxel corsac::zlib)
else()
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -fprofile-instr-generate)
  add_compile_options(-O1 -gline-tables-only ${sanitizers} -fcoverage-mapping
                      -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/libraries.ignore)
  add_compile_definitions(_GLIBCXX_ASSERTIONS GLM_FORCE_DEPTH_ZERO_TO_ONE)
  # What a target never calls, such as drawing, is left out. If one jumps to address 0, add a source to its list.
  add_link_options(${sanitizers} -Wl,--unresolved-symbols=ignore-all)
  file(GLOB layers ${PROJECT_BINARY_DIR}/layers/*)
  include_directories(.. ${layers} ${PROJECT_SOURCE_DIR}/include)
endif()

# corsac_fuzzer(NAME FILE SOURCE... [LIBRARIES target...])
#
# Makes fuzz_NAME from targets/FILE.cpp and those sources, given as patterns "layer/file" with no ".cpp". Every build
# checks that they exist.
function(corsac_fuzzer name file)
  cmake_parse_arguments(ARG "" "" LIBRARIES ${ARGN})
  set(sources ${CMAKE_CURRENT_SOURCE_DIR}/targets/${file}.cpp ${CMAKE_CURRENT_SOURCE_DIR}/mutator.cpp)
  foreach(pattern ${ARG_UNPARSED_ARGUMENTS})
    file(GLOB found ${PROJECT_SOURCE_DIR}/src/${pattern}.cpp ${PROJECT_SOURCE_DIR}/src/*/${pattern}.cpp)
    if(NOT found)
      message(FATAL_ERROR "The fuzzer ${name} lists ${pattern}.cpp, which does not exist")
    endif()
    list(APPEND sources ${found})
  endforeach()
  if(NOT CORSAC_FUZZ)
    return()
  endif()

  add_executable(fuzz_${name} fuzzer.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE CORSAC_FUZZ_TARGET=${name})
  target_link_libraries(fuzz_${name} PRIVATE corsac_base ${ARG_LIBRARIES})
  # A library for each source, so that fuzzers share what they can.
  foreach(source ${sources})
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    string(MAKE_C_IDENTIFIER ${path} part)
    if(NOT TARGET ${part})
      add_library(${part} OBJECT EXCLUDE_FROM_ALL ${source})
    endif()
    target_link_libraries(${part} PRIVATE ${ARG_LIBRARIES})
    target_link_libraries(fuzz_${name} PRIVATE ${part})
  endforeach()
endfunction()

set(images formats/image formats/rasters formats/jpeg formats/png)
set(codecs corsac::jpeg corsac::spng)
corsac_fuzzer(archive archive files/archive LIBRARIES corsac::minizip)
corsac_fuzzer(aseprite aseprite motion/aseprite data/json_document data/unicode)
corsac_fuzzer(bytes bytes data/compression data/encoding data/fields data/unicode files/names
              LIBRARIES corsac::lz4 corsac::zlib corsac::zstd)
foreach(name bmfont markup)
  corsac_fuzzer(${name} text text/* LIBRARIES corsac_text corsac::freetype corsac::fribidi corsac::harfbuzz corsac::pugixml
                corsac::stb corsac::unibreak)
endforeach()
corsac_fuzzer(cube cube formats/cube formats/statements)
corsac_fuzzer(gltf model formats/gltf/* formats/model* ${images} model/* LIBRARIES ${codecs} corsac::tinygltf)
corsac_fuzzer(image image ${images} LIBRARIES ${codecs})
corsac_fuzzer(json json content/json data/json_* data/unicode storage/value)
corsac_fuzzer(obj model formats/obj* formats/statements formats/gltf/* formats/model* ${images} base/triangulate
              model/* LIBRARIES ${codecs} corsac::tinygltf)
corsac_fuzzer(radiance radiance formats/radiance)
corsac_fuzzer(replay replay replay/format replay/player LIBRARIES corsac::zlib)
corsac_fuzzer(save save storage/decoder storage/encoder storage/graph storage/trail storage/value)
corsac_fuzzer(terrain terrain terrain/save_format terrain/block terrain/world terrain/palette terrain/generators
              terrain/mesher terrain/group_mesh terrain/walls terrain/floors terrain/trimmings terrain/scatter
              terrain/raycast terrain/movement terrain/obstacles terrain/pulse terrain/watchdog
              gfx/handles gfx/checks gfx/format
              LIBRARIES corsac::zlib)
corsac_fuzzer(tilemap tilemap tilemap/document tilemap/exports tilemap/grid tilemap/map tilemap/read* tilemap/solids
              data/compression data/encoding data/json_document data/unicode storage/value frame/numbers
              physics2d/convex physics2d/outlines physics2d/polygons physics/checks
              LIBRARIES corsac::box2d corsac::clipper corsac::lz4 corsac::pugixml corsac::zlib corsac::zstd)
corsac_fuzzer(texels texels formats/texels formats/containers formats/exr formats/etc formats/block_alpha
              formats/pixel_formats formats/radiance formats/webp ${images} data/compression
              LIBRARIES ${codecs} corsac::webp corsac::lz4 corsac::zlib corsac::zstd)
corsac_fuzzer(track track formats/statements track/file track/builder track/checks track/layout track/profile
              track/track track/physics)
corsac_fuzzer(vox vox formats/vox voxel/* frame/mesh frame/geometry* frame/checked_mesh frame/numbers)
