# A game of someone else's, which gets Corsac from CORSAC_URL or else as an installed package.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

add_executable(game main.cpp)
if(CORSAC_URL)
  # The launcher and the folders are only for speed: they give ccache the paths that it knows.
  set(CMAKE_CXX_COMPILER_LAUNCHER env --chdir ${CORSAC_CLONE}/build CCACHE_BASEDIR=${CORSAC_CLONE} ccache)
  include(FetchContent)
  FetchContent_Declare(corsac GIT_REPOSITORY ${CORSAC_URL} GIT_TAG main
                       SOURCE_DIR ${CORSAC_CLONE} BINARY_DIR ${CORSAC_CLONE}/build PATCH_COMMAND mkdir -p build)
  FetchContent_MakeAvailable(corsac)
  target_link_libraries(game PRIVATE corsac::corsac)
else()
  find_package(corsac 0.1 REQUIRED)
  # All of it, so that a library which the package forgets to name fails the link.
  target_link_libraries(game PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,corsac::corsac>)
endif()
install(TARGETS game)
