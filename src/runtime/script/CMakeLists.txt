# Nothing in C++ calls the C interface, so an archive would lose it: the objects go straight into the program.
get_property(earlier GLOBAL PROPERTY CORSAC_LAYERS)
corsac_layer(script OBJECT USES ${earlier} PRIVATE corsac::luasocket)

# ffi.C looks names up in the program. Not all are exported: volk's pointers have the names of Vulkan's functions.
if(WIN32)
  # A C module imports Lua's API from a file with a fixed name, and a packed game's program has the game's.
  target_link_libraries(corsac_script PRIVATE corsac::luajit)
  target_link_options(corsac_script INTERFACE LINKER:--export-all-symbols
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
else()
  target_link_options(corsac_script INTERFACE "LINKER:--export-dynamic-symbol=corsac_*"
                      "LINKER:--export-dynamic-symbol=PHYSFS_*")
  # LuaJIT puts its traces beside its own code. Only from inside the program are they near enough to call ours directly,
  # which makes a drawing call up to a tenth quicker. The program then stands in for the shared library, for C modules.
  target_link_libraries(corsac_script PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,corsac::luajit>")
  target_link_options(corsac_script INTERFACE "LINKER:--export-dynamic-symbol=lua*" "LINKER:-soname,libluajit-5.1.so.2")
endif()

# The sources are for editors. Games load bytecode, since parsing would be a quarter of Corsac's own time to start.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lua/*.lua)
corsac_embed(corsac_script luaSources ${PROJECT_SOURCE_DIR}/lua ${modules})

# The generator writes that bytecode, and a C++ file of bindings for each file or folder of lua/corsac and lua/love.
# It rewrites only what changes. See docs/bindings.md.
set(generator ${CMAKE_CURRENT_SOURCE_DIR}/generator)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(GLOB scripts CONFIGURE_DEPENDS ${generator}/*.lua)
foreach(module ${modules})
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/lua ${module})
  cmake_path(GET name PARENT_PATH folder)
  file(MAKE_DIRECTORY ${generated}/lua/${folder} ${generated}/bytecode/${folder})
  list(APPEND names ${name})
  list(APPEND compiled ${generated}/bytecode/${name})
  if(name MATCHES "^corsac/([^./]+)")
    list(APPEND bindings ${generated}/${CMAKE_MATCH_1}.cpp)
  elseif(name MATCHES "^love/([^./]+)")
    list(APPEND bindings ${generated}/love_${CMAKE_MATCH_1}.cpp)
  endif()
endforeach()
list(REMOVE_DUPLICATES bindings)
add_custom_command(OUTPUT ${generated}/stamp BYPRODUCTS ${compiled} ${bindings}
                   COMMAND corsac::host_luajit ${generator}/main.lua ${generator} ${PROJECT_SOURCE_DIR}/lua ${generated}
                           "$<TARGET_PROPERTY:corsac_script,INCLUDE_DIRECTORIES>" ${names}
                   DEPENDS corsac::host_luajit ${scripts} ${modules} DEPFILE ${generated}/stamp.d
                   COMMENT "Generating the bindings" VERBATIM)
add_custom_target(corsac_bindings DEPENDS ${generated}/stamp)
add_dependencies(corsac_script corsac_bindings)
target_sources(corsac_script PRIVATE ${bindings})

# LuaJIT's own modules: jit.vmdef for the profiler, and jit.v, jit.dump and jit.p for games.
get_target_property(luajit corsac::luajit CORSAC_FOLDER)
foreach(name bc dis_arm64 dis_x64 dis_x86 dump p v vmdef zone)
  set_source_files_properties(${luajit}/src/jit/${name}.lua PROPERTIES CORSAC_EMBED_AS jit/${name}.lua)
  list(APPEND compiled ${luajit}/src/jit/${name}.lua)
endforeach()
# LuaSocket's, among the modules that `require` finds if the game has none of that name.
get_target_property(luasocket corsac::luasocket CORSAC_FOLDER)
foreach(name ltn12 mime socket socket/ftp socket/headers socket/http socket/smtp socket/tp socket/url)
  cmake_path(GET name FILENAME file)
  set_source_files_properties(${luasocket}/src/${file}.lua PROPERTIES CORSAC_EMBED_AS corsac/internal/bundled/${name}.lua)
  list(APPEND compiled ${luasocket}/src/${file}.lua)
endforeach()
corsac_embed(corsac_script luaModules ${generated}/bytecode ${compiled})
file(GLOB headers CONFIGURE_DEPENDS c/*.h)
corsac_embed(corsac_script interfaceHeaders ${CMAKE_CURRENT_SOURCE_DIR}/c ${headers})
