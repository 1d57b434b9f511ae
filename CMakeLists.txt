cmake_minimum_required(VERSION 3.25)
project(corsac VERSION 0.1.0 LANGUAGES C CXX ASM)

option(CORSAC_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
include(cmake/Toolchain.cmake)
include(cmake/Layers.cmake)
include(cmake/Embed.cmake)

# In dependency order: a layer may use only those before it. docs/architecture.md says what each is for.
foreach(layer base files formats platform gpu draw render text audio input storage api app script cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${layer}/CMakeLists.txt)
    add_subdirectory(src/${layer})
  endif()
endforeach()

if(CORSAC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
