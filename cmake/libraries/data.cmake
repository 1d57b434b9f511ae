set(zstd_files "")
foreach(name debug entropy_common error_private fse_decompress xxhash zstd_common)
  list(APPEND zstd_files lib/common/${name}.c)
endforeach()
foreach(name fse_compress hist huf_compress zstd_compress zstd_compress_literals zstd_compress_sequences
             zstd_compress_superblock zstd_double_fast zstd_fast zstd_lazy zstd_ldm zstd_opt zstd_preSplit)
  list(APPEND zstd_files lib/compress/${name}.c)
endforeach()
foreach(name huf_decompress zstd_ddict zstd_decompress zstd_decompress_block)
  list(APPEND zstd_files lib/decompress/${name}.c)
endforeach()
corsac_library(zstd MODULES libzstd>=1.5 COMPILE ${zstd_files} FLAGS -DZSTD_DISABLE_ASM -DZSTD_TRACE=0
               HEADERS lib/zstd.h lib/zstd_errors.h LICENCE LICENSE)
corsac_library(lz4 MODULES liblz4>=1.9 COMPILE lib/lz4.c lib/lz4frame.c lib/lz4hc.c lib/xxhash.c FLAGS -DXXH_NAMESPACE=LZ4_
               HEADERS lib/lz4.h lib/lz4frame.h lib/lz4hc.h LICENCE lib/LICENSE)
corsac_library(xxhash MODULES libxxhash>=0.8 COMPILE xxhash.c HEADERS xxhash.h LICENCE LICENSE)

# Always pinned: Debian 12's has no SHA-224. A little-endian machine needs nothing in config.h.
corsac_library(md RUN cmake -E touch config.h COMPILE src/md5.c src/sha1.c src/sha2.c FLAGS -I. -Iinclude
               HEADERS include/md5.h include/sha1.h include/sha2.h LICENCE COPYING)

if(WIN32)
  set(enet_system win32.c LINK ws2_32 winmm)
  set(socket_system src/wsocket.c LINK ws2_32)
else()
  set(enet_system unix.c)
  set(socket_system src/usocket.c)
endif()

# Always pinned, for the fixes in patches/enet.
corsac_library(enet COMPILE callbacks.c compress.c host.c list.c packet.c peer.c protocol.c ${enet_system}
               FLAGS -Iinclude -DHAS_FCNTL -DHAS_GETADDRINFO -DHAS_GETNAMEINFO -DHAS_INET_NTOP -DHAS_INET_PTON
                     -DHAS_MSGHDR_FLAGS -DHAS_POLL -DHAS_SOCKLEN_T
               INCLUDE include LICENCE LICENSE)

# Always pinned: a system has it only as a module to load. Its own Lua modules are in src/ of its CORSAC_FOLDER.
get_target_property(luajit_folder corsac::luajit CORSAC_FOLDER)
set(socket_files auxiliar buffer compat except inet io luasocket mime options select tcp timeout udp)
list(TRANSFORM socket_files REPLACE "^.+$" "src/\\0.c")
corsac_library(luasocket COMPILE ${socket_files} ${socket_system}
               FLAGS -I${luajit_folder}/src -DLUASOCKET_API= -D_WIN32_WINNT=0x0A00 LICENCE LICENSE)
