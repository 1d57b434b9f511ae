# Windows x86-64, with Debian's MinGW-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CORSAC_TRIPLE x86_64-w64-mingw32)
set(CMAKE_C_COMPILER ${CORSAC_TRIPLE}-gcc-posix)
set(CMAKE_CXX_COMPILER ${CORSAC_TRIPLE}-g++-posix)
# A layer as one unit has more sections than the usual format of objects holds.
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)

# The compiler's own libraries go into each program and DLL.
set(CORSAC_RUNTIME_LINK_OPTIONS -static)
set(CORSAC_RUNTIME_LICENCES gcc /usr/share/doc/gcc-mingw-w64-base/copyright mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
