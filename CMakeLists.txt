cmake_minimum_required(VERSION 3.25)
project(corsac VERSION 0.2.0 LANGUAGES C CXX ASM)

option(CORSAC_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Toolchain.cmake)
include(cmake/Layers.cmake)
include(cmake/Embed.cmake)
include(cmake/Shaders.cmake)
include(cmake/Libraries.cmake)

# In dependency order: a layer may use only those before it. docs/architecture.md says what each is for.
corsac_group(platform os)
corsac_group(core base data files formats)
corsac_group(platform desktop)
corsac_group(graphics gfx gpu frame glsl programs shapes text model draw2d scene passes post recorder look render)
corsac_group(. audio input storage content threads net)
corsac_group(compat lupa)
corsac_group(. api)
corsac_group(kits terrain track voxel video ui)
corsac_group(physics physics physics2d physics3d)
corsac_group(kits motion tilemap lights2d)
corsac_group(runtime replay app testing command)
get_property(engine GLOBAL PROPERTY CORSAC_LAYERS)

# The corsac command. A C++ game that has Corsac inside its own build gets it only by asking for the target.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(on_request EXCLUDE_FROM_ALL)
endif()
foreach(layer compat/love runtime/script tools/pack tools/cli)
  add_subdirectory(src/${layer} ${on_request})
endforeach()

# What a C++ game links. It sees include/ and none of the layers' own headers.
list(TRANSFORM engine PREPEND corsac_)
list(TRANSFORM engine REPLACE "^.+$" "$<LINK_ONLY:\\0>" OUTPUT_VARIABLE linked)
add_library(corsac_engine INTERFACE)
add_library(corsac::corsac ALIAS corsac_engine)
target_link_libraries(corsac_engine INTERFACE ${linked})
target_include_directories(corsac_engine INTERFACE include)
target_compile_features(corsac_engine INTERFACE cxx_std_20)
# So that errors name the game's line: keep line tables, and the frame of a function that ends with a call to Corsac.
target_compile_options(corsac_engine INTERFACE $<$<NOT:$<CONFIG:Debug,RelWithDebInfo>>:-g1> -fno-optimize-sibling-calls)
if(NOT WIN32)
  # A packed game has its libraries in lib/. Unlike the newer RUNPATH, an RPATH also serves the libraries that those need.
  # The option is in a file because CMake's generators do not agree on how to escape its "$".
  target_link_options(corsac_engine INTERFACE $<BUILD_INTERFACE:@${PROJECT_SOURCE_DIR}/cmake/rpath.rsp>
                      $<INSTALL_INTERFACE:@$<INSTALL_PREFIX>/share/corsac/rpath.rsp>)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(CORSAC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
