pkg_check_modules(LUAJIT REQUIRED IMPORTED_TARGET GLOBAL luajit)

# Nothing in C++ calls the C interface, so an archive would lose it: the objects go straight into the program.
get_property(earlier GLOBAL PROPERTY CORSAC_LAYERS)
corsac_layer(script OBJECT USES ${earlier})
target_include_directories(corsac_script SYSTEM PRIVATE ${LUAJIT_INCLUDE_DIRS})

# LuaJIT puts its traces beside its own code. Only from inside the program are they near enough to call ours directly,
# which makes a drawing call up to a tenth quicker. The program then stands in for the shared library, for C modules.
find_library(LUAJIT_ARCHIVE libluajit-5.1.a HINTS ${LUAJIT_LIBDIR})
if(LUAJIT_ARCHIVE)
  target_link_libraries(corsac_script PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${LUAJIT_ARCHIVE}>" ${CMAKE_DL_LIBS})
  target_link_options(corsac_script INTERFACE "LINKER:--export-dynamic-symbol=lua*" "LINKER:-soname,libluajit-5.1.so.2")
else()
  target_link_libraries(corsac_script PRIVATE PkgConfig::LUAJIT)
endif()

# ffi.C looks names up in the program. Not all are exported: volk's pointers have the names of Vulkan's functions.
target_link_options(corsac_script INTERFACE "LINKER:--export-dynamic-symbol=corsac_*")

# The sources are for editors. Games load bytecode, since parsing would be a quarter of Corsac's own time to start.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lua/*.lua)
corsac_embed(corsac_script luaSources ${PROJECT_SOURCE_DIR}/lua ${modules})
add_executable(corsac_compile_lua ${PROJECT_SOURCE_DIR}/cmake/compile_lua.cpp)
target_link_libraries(corsac_compile_lua PRIVATE PkgConfig::LUAJIT)
set(compiled "")
foreach(module ${modules})
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/lua ${module})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/bytecode/${name})
  add_custom_command(OUTPUT ${output} COMMAND corsac_compile_lua ${module} =corsac/${name} ${output}
                     DEPENDS ${module} corsac_compile_lua VERBATIM)
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  list(APPEND compiled ${output})
endforeach()
# The profiler reads the JIT's errors by this table, which belongs to the library that is linked.
find_file(LUAJIT_VMDEF jit/vmdef.lua PATHS ${LUAJIT_PREFIX}/share/luajit-${LUAJIT_VERSION} REQUIRED)
set_source_files_properties(${LUAJIT_VMDEF} PROPERTIES CORSAC_EMBED_AS jit/vmdef.lua)
corsac_embed(corsac_script luaModules ${CMAKE_CURRENT_BINARY_DIR}/bytecode ${compiled} ${LUAJIT_VMDEF})
file(GLOB headers CONFIGURE_DEPENDS c/*.h)
corsac_embed(corsac_script interfaceHeaders ${CMAKE_CURRENT_SOURCE_DIR}/c ${headers})
