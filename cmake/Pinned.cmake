# The targets of the libraries in sources.lock. Each has the path of its licence in the property CORSAC_LICENCE.
include_guard()
include(${CMAKE_CURRENT_LIST_DIR}/Sources.cmake)

# corsac::vma: the header of the Vulkan Memory Allocator.
function(corsac_find_vma)
  corsac_source(vma folder)
  add_library(corsac::vma INTERFACE IMPORTED GLOBAL)
  set_target_properties(corsac::vma PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${folder}/include
                                               CORSAC_LICENCE ${folder}/LICENSE.txt)
endfunction()

# corsac::luajit: the static library, with the fixes in patches/luajit. CORSAC_FOLDER has its Lua modules under jit/.
function(corsac_find_luajit)
  # LuaJIT's own flags are given so that the environment's, such as a sanitizer's, cannot reach the shared result.
  corsac_source(luajit folder make --directory=src --jobs=4 libluajit.a jit/vmdef.lua CC=${CMAKE_C_COMPILER} CFLAGS= LDFLAGS=
                BUILDMODE=static LJCORE_O=ljamalg.o TARGET_CFLAGS=-fPIE)
  add_library(corsac::luajit STATIC IMPORTED GLOBAL)
  set_target_properties(corsac::luajit PROPERTIES IMPORTED_LOCATION ${folder}/src/libluajit.a
                                                  INTERFACE_INCLUDE_DIRECTORIES ${folder}/src
                                                  INTERFACE_LINK_LIBRARIES "m;${CMAKE_DL_LIBS}"
                                                  CORSAC_FOLDER ${folder}/src
                                                  CORSAC_LICENCE ${folder}/COPYRIGHT)
endfunction()

corsac_find_vma()
corsac_find_luajit()
