# Warnings, and the tools that keep builds quick.

add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wall> $<$<COMPILE_LANGUAGE:CXX>:-Wextra>)
# Options are structs filled in with designated initialisers, which leave the other fields at their defaults.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-missing-field-initializers> -fno-math-errno)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC takes a source file that a unit includes for a header.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
endif()
# Hot loops join conditions with & and |, so that they have no branch.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-bitwise-instead-of-logical>)
# The embedded files' assembly gets its layer's C++ options.
add_compile_options($<$<COMPILE_LANG_AND_ID:ASM,Clang>:-Wno-unused-command-line-argument>)
# A toolchain file's way to link the compiler's own libraries.
add_link_options(${CORSAC_RUNTIME_LINK_OPTIONS})

if(PROJECT_IS_TOP_LEVEL)
  # Only with the compiler that .ci/run uses, so that another's new warning cannot stop a user's build.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

  find_program(CCACHE ccache)
  if(CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
  endif()

  find_program(MOLD mold)
  if(MOLD AND NOT CMAKE_CROSSCOMPILING)
    # glslang has hundreds of static initialisers. Left among the other code, they would page all of it in.
    add_link_options(-fuse-ld=mold LINKER:-z,keep-text-section-prefix)
  endif()
endif()
