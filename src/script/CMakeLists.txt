pkg_check_modules(LUAJIT REQUIRED IMPORTED_TARGET GLOBAL luajit)

# Nothing in C++ calls the C interface, so an archive would lose it: the objects go straight into the program.
get_property(earlier GLOBAL PROPERTY CORSAC_LAYERS)
corsac_layer(script OBJECT USES ${earlier} PRIVATE PkgConfig::LUAJIT)

# ffi.C looks names up in the program. Only ours are exported: volk's pointers have the names of Vulkan's functions.
target_link_options(corsac_script INTERFACE "LINKER:--export-dynamic-symbol=corsac_*")

file(GLOB_RECURSE modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lua/*.lua)
# The profiler reads the JIT's errors by this table, which belongs to the library that is linked.
find_file(LUAJIT_VMDEF jit/vmdef.lua PATHS ${LUAJIT_PREFIX}/share/luajit-${LUAJIT_VERSION} REQUIRED)
set_source_files_properties(${LUAJIT_VMDEF} PROPERTIES CORSAC_EMBED_AS jit/vmdef.lua)
corsac_embed(corsac_script luaModules ${PROJECT_SOURCE_DIR}/lua ${modules} ${LUAJIT_VMDEF})
file(GLOB headers CONFIGURE_DEPENDS c/*.h)
corsac_embed(corsac_script interfaceHeaders ${CMAKE_CURRENT_SOURCE_DIR}/c ${headers})
