# Only headers, since volk opens the player's own Vulkan loader at run time.
if(CORSAC_PINNED)
  corsac_library(vulkan INCLUDE vulkan-headers/include LICENCE vulkan-headers/LICENSE.md vulkan-headers/LICENSES)
  corsac_library(volk NEEDS vulkan HEADERS volk.c volk.h LINK ${CMAKE_DL_LIBS} LICENCE LICENSE.md)
else()
  find_path(VOLK_INCLUDE_DIR volk.h REQUIRED)
  add_library(corsac::volk INTERFACE IMPORTED GLOBAL)
  target_include_directories(corsac::volk INTERFACE ${VOLK_INCLUDE_DIR})
  target_link_libraries(corsac::volk INTERFACE ${CMAKE_DL_LIBS})
endif()

# Always pinned: Debian 12 has none.
corsac_library(vma INCLUDE include LICENCE LICENSE.txt)

corsac_library(glslang PACKAGE glslang CONFIG
               TARGETS glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits
               CMAKE OFF BUILD_EXTERNAL ENABLE_GLSLANG_BINARIES ENABLE_HLSL ENABLE_OPT ENABLE_SPVREMAPPER GLSLANG_TESTS
               STATIC glslang-default-resource-limits glslang LINK Threads::Threads LICENCE LICENSE.txt)
if(NOT CORSAC_PINNED)
  # Debian 13's glslang ends its list of libraries with this one. Only as a target does it bring what it needs in turn.
  corsac_library(spirv_tools PACKAGE SPIRV-Tools-opt TARGETS SPIRV-Tools-opt)
  set_property(GLOBAL APPEND PROPERTY CORSAC_LINKED_LIBRARIES spirv_tools)
endif()
