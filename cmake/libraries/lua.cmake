# LuaJIT is always pinned, for the fixes in patches/luajit. Its own Lua modules are in src/jit/ of its CORSAC_FOLDER.
if(CMAKE_CROSSCOMPILING)
  set(host_compiler cc)
else()
  set(host_compiler ${CMAKE_C_COMPILER})
endif()
set(make make --directory=src --jobs=4 LJCORE_O=ljamalg.o HOST_CC=${host_compiler} CC=${CMAKE_C_COMPILER})
if(WIN32)
  # C modules import the DLL by its usual name.
  corsac_library(luajit RUN ${make} lua51.dll jit/vmdef.lua TARGET_SYS=Windows BUILDMODE=dynamic
                 TARGET_SHLDFLAGS=-static-libgcc TARGET_STRIP=true
                 THEN cmake -E make_directory .prefix/bin .prefix/lib
                 THEN cmake -E copy src/lua51.dll .prefix/bin
                 THEN cmake -E copy src/libluajit-5.1.dll.a .prefix/lib
                 SHARED INCLUDE src LICENCE COPYRIGHT)
else()
  corsac_library(luajit RUN ${make} libluajit.a jit/vmdef.lua BUILDMODE=static TARGET_CFLAGS=-fPIE
                 THEN cmake -E make_directory .prefix/lib
                 THEN cmake -E copy src/libluajit.a .prefix/lib
                 STATIC luajit INCLUDE src LINK m ${CMAKE_DL_LIBS} LICENCE COPYRIGHT)
endif()

# corsac::host_luajit: the same LuaJIT as a program for the machine that builds, so that its bytecode suits the engine.
function(corsac_host_luajit)
  # Builds for every system share it.
  set(CMAKE_SYSTEM_NAME ${CMAKE_HOST_SYSTEM_NAME})
  set(CMAKE_SYSTEM_PROCESSOR ${CMAKE_HOST_SYSTEM_PROCESSOR})
  set(CMAKE_C_COMPILER_ID "")
  set(CMAKE_C_COMPILER_VERSION "")
  corsac_source(luajit folder make --directory=src --jobs=4 luajit LJCORE_O=ljamalg.o CC=${host_compiler} CCOPT=-O1
                BUILDMODE=static TARGET_O=libluajit.a)
  add_executable(corsac::host_luajit IMPORTED GLOBAL)
  set_target_properties(corsac::host_luajit PROPERTIES IMPORTED_LOCATION ${folder}/src/luajit)
endfunction()
corsac_host_luajit()
