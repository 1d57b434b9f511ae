# Nothing in C++ calls the C interface, so an archive would lose it: the objects go straight into the program.
get_property(earlier GLOBAL PROPERTY CORSAC_LAYERS)
corsac_layer(script OBJECT USES ${earlier})

# LuaJIT puts its traces beside its own code. Only from inside the program are they near enough to call ours directly,
# which makes a drawing call up to a tenth quicker. The program then stands in for the shared library, for C modules.
target_link_libraries(corsac_script PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,corsac::luajit>")
target_link_options(corsac_script INTERFACE "LINKER:--export-dynamic-symbol=lua*" "LINKER:-soname,libluajit-5.1.so.2")

# ffi.C looks names up in the program. Not all are exported: volk's pointers have the names of Vulkan's functions.
target_link_options(corsac_script INTERFACE "LINKER:--export-dynamic-symbol=corsac_*")

# The sources are for editors. Games load bytecode, since parsing would be a quarter of Corsac's own time to start.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lua/*.lua)
corsac_embed(corsac_script luaSources ${PROJECT_SOURCE_DIR}/lua ${modules})
add_executable(corsac_compile_lua ${PROJECT_SOURCE_DIR}/cmake/compile_lua.cpp)
target_link_libraries(corsac_compile_lua PRIVATE corsac::luajit)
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
# LuaJIT's own modules: jit.vmdef for the profiler, and jit.v, jit.dump and jit.p for games.
get_target_property(luajit corsac::luajit CORSAC_FOLDER)
foreach(name bc dis_arm64 dis_x64 dis_x86 dump p v vmdef zone)
  set_source_files_properties(${luajit}/jit/${name}.lua PROPERTIES CORSAC_EMBED_AS jit/${name}.lua)
  list(APPEND compiled ${luajit}/jit/${name}.lua)
endforeach()
corsac_embed(corsac_script luaModules ${CMAKE_CURRENT_BINARY_DIR}/bytecode ${compiled})
file(GLOB headers CONFIGURE_DEPENDS c/*.h)
corsac_embed(corsac_script interfaceHeaders ${CMAKE_CURRENT_SOURCE_DIR}/c ${headers})
