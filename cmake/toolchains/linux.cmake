# Any x86-64 Linux with glibc 2.28 or later. The compiler is conda-forge's, which tools/portable-compiler installs.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CORSAC_TRIPLE x86_64-conda-linux-gnu)
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../../tools/portable-compiler OUTPUT_VARIABLE compiler
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_C_COMPILER ${compiler}/bin/${CORSAC_TRIPLE}-gcc)
set(CMAKE_CXX_COMPILER ${compiler}/bin/${CORSAC_TRIPLE}-g++)

# The compiler's own libraries go into each program and shared library, since a player's may be older.
set(CORSAC_RUNTIME_LINK_OPTIONS -static-libgcc -static-libstdc++)
set(CORSAC_RUNTIME_LICENCES gcc ${compiler}/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION gcc /usr/share/common-licenses/GPL-3)
