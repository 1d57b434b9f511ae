corsac_library(fmt PACKAGE fmt 9.1 TARGETS fmt::fmt COMPILE src/format.cc FLAGS -Iinclude INCLUDE include LICENCE LICENSE.rst)
corsac_library(glm PACKAGE glm TARGETS glm::glm INCLUDE . LICENCE copying.txt)
corsac_library(cli11 PACKAGE CLI11 2.1 TARGETS CLI11::CLI11 INCLUDE include LICENCE LICENSE)

set(tbb_archive tbb)
if(WIN32)
  set(tbb_archive tbb12)
  # It protects its stack, which MinGW does with a library.
  set(tbb_needs ssp)
endif()
corsac_library(tbb PACKAGE TBB 2021.8 TARGETS TBB::tbb
               CMAKE ON TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH
               OFF TBB_TEST TBB_STRICT TBB_ENABLE_IPO TBBMALLOC_BUILD
               STATIC ${tbb_archive} LINK Threads::Threads ${CMAKE_DL_LIBS} ${tbb_needs} LICENCE LICENSE.txt)

# Always pinned: a seed's noise must be the same everywhere, and newer systems lack this resizer.
corsac_library(stb COMPILE stb_rect_pack.h deprecated/stb_image_resize.h
               FLAGS -DSTB_RECT_PACK_IMPLEMENTATION -DSTB_IMAGE_RESIZE_IMPLEMENTATION
               HEADERS stb_perlin.h stb_rect_pack.h deprecated/stb_image_resize.h LICENCE LICENSE)

# Always pinned: only GCC has a copy, in a folder of its own.
corsac_library(backtrace CONFIGURE --disable-multilib COPY .libs/libbacktrace.a HEADERS backtrace.h
               STATIC backtrace LICENCE LICENSE)

if(CORSAC_TESTS)
  corsac_library(gtest PACKAGE GTest 1.12 TARGETS GTest::gtest_main
                 COMPILE googletest/src/gtest-all.cc googletest/src/gtest_main.cc FLAGS -O0 -Igoogletest -Igoogletest/include
                 INCLUDE googletest/include LINK Threads::Threads)
endif()
