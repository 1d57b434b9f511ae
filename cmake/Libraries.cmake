# The targets corsac::NAME, through which the layers use other people's libraries. libraries/ describes each one.
include_guard()
include(${CMAKE_CURRENT_LIST_DIR}/Sources.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Recipes.cmake)

option(CORSAC_PINNED "Build every library from its pinned source, and use none of the system's" ${CMAKE_CROSSCOMPILING})

# Where the programs of this build find the replaceable libraries, as those of a packed game do.
if(WIN32)
  set(CORSAC_SHARED_FOLDER ${PROJECT_BINARY_DIR})
else()
  set(CORSAC_SHARED_FOLDER ${PROJECT_BINARY_DIR}/lib)
endif()

# Gives a folder with those licence files, and a line that says where they are from, to Licences.cmake.
function(corsac_add_licences name origin)
  set(folder ${PROJECT_BINARY_DIR}/pinned/${name})
  file(COPY ${ARGN} DESTINATION ${folder} NO_SOURCE_PERMISSIONS)
  file(CONFIGURE OUTPUT ${folder}/source.txt CONTENT "@origin@\n" @ONLY)
  get_property(folders GLOBAL PROPERTY CORSAC_PINNED_LICENCES)
  if(NOT folder IN_LIST folders)
    set_property(GLOBAL APPEND PROPERTY CORSAC_PINNED_LICENCES ${folder})
  endif()
endfunction()

# corsac_library(NAME ...) makes the target corsac::NAME.
#
# Unless CORSAC_PINNED is on, it is the system's library if one of these is given:
#   MODULES spec...          pkg-config's names, with the least versions
#   PACKAGE argument...      what find_package is given, and
#   TARGETS target...        the targets that it makes
# Otherwise it is made from the line NAME of sources.lock, or the line that SOURCE names, after
#   NEEDS name...            earlier libraries, and
#   RUN command [THEN ...]   any commands of its own, in one of these ways, or none if it is only headers:
#   CMAKE [SET variable=value...] [ON option...] [OFF option...]
#     SYSTEM_HEADERS         lets it see this machine's headers of the libraries that it loads at run time
#   CONFIGURE option... [MAKE argument...]
#     COPY file...           the static libraries that make builds, in place of `make install`
#   COMPILE file...
#   FLAGS flag...            for the compiler, in any of the three
#   HEADERS file...          copied to .prefix/include
# The result is
#   STATIC name...           .prefix/lib/libNAME.a, in the order of linking, or
#   SHARED                   the one shared library in .prefix, which stays a replaceable file, as the LGPL asks
#   INCLUDE folder...        in the source, beside .prefix/include
#   DEFINE macro...          for the library and its users
#   LINK library...          of the system
#   LICENCE file...          in the source. Only a library that no game gets has none
# The target's property CORSAC_FOLDER is the folder of a pinned source.
function(corsac_library name)
  set(lists MODULES PACKAGE TARGETS NEEDS RUN SET ON OFF CONFIGURE MAKE COPY COMPILE FLAGS HEADERS STATIC INCLUDE DEFINE
            LINK LICENCE)
  cmake_parse_arguments(ARG "CMAKE;SHARED;SYSTEM_HEADERS" SOURCE "${lists}" ${ARGN})
  if(CORSAC_PINNED OR NOT (ARG_MODULES OR ARG_PACKAGE))
    corsac_pinned_library(${name})
  else()
    corsac_system_library(${name})
  endif()
  if(ARG_CMAKE OR ARG_CONFIGURE OR ARG_COMPILE)
    set_property(GLOBAL APPEND PROPERTY CORSAC_LINKED_LIBRARIES ${name})
  endif()
endfunction()

function(corsac_system_library name)
  if(ARG_MODULES)
    pkg_check_modules(corsac_${name} REQUIRED IMPORTED_TARGET GLOBAL ${ARG_MODULES})
    set(ARG_TARGETS PkgConfig::corsac_${name})
  else()
    find_package(${ARG_PACKAGE} REQUIRED GLOBAL)
  endif()
  add_library(corsac::${name} INTERFACE IMPORTED GLOBAL)
  set_target_properties(corsac::${name} PROPERTIES INTERFACE_LINK_LIBRARIES "${ARG_TARGETS}"
                        CORSAC_MODULES "${ARG_MODULES}" CORSAC_PACKAGE "${ARG_PACKAGE}")
endfunction()

function(corsac_pinned_library name)
  if(NOT ARG_SOURCE)
    set(ARG_SOURCE ${name})
  endif()
  list(TRANSFORM ARG_NEEDS PREPEND corsac::)
  set(prefixes "")
  foreach(needed ${ARG_NEEDS})
    get_target_property(folder ${needed} CORSAC_FOLDER)
    list(APPEND prefixes ${folder}/.prefix)
  endforeach()
  list(TRANSFORM ARG_DEFINE PREPEND -D OUTPUT_VARIABLE macros)
  set(flags -O2 -DNDEBUG -w -ffunction-sections -fdata-sections ${ARG_FLAGS} ${macros})

  set(commands "")
  if(ARG_CMAKE)
    corsac_cmake_recipe(commands)
  elseif(ARG_CONFIGURE)
    corsac_configure_recipe(commands ${name})
  elseif(ARG_COMPILE)
    corsac_compile_recipe(commands ${name})
    set(ARG_STATIC ${name})
  endif()
  if(ARG_RUN)
    list(PREPEND commands ${ARG_RUN} THEN)
  endif()
  if(ARG_HEADERS)
    list(APPEND commands THEN cmake -E make_directory .prefix/include THEN cmake -E copy ${ARG_HEADERS} .prefix/include)
  endif()
  corsac_source(${ARG_SOURCE} folder ${commands})

  list(TRANSFORM ARG_STATIC REPLACE "^.+$" "${folder}/.prefix/lib/lib\\0.a" OUTPUT_VARIABLE archives)
  if(ARG_SHARED)
    corsac_import_shared(${name} ${folder}/.prefix)
    # It holds what it needs, or loads it.
    set(ARG_NEEDS "")
  elseif(archives)
    add_library(corsac::${name} STATIC IMPORTED GLOBAL)
    list(POP_FRONT archives first)
    set_target_properties(corsac::${name} PROPERTIES IMPORTED_LOCATION ${first})
  else()
    add_library(corsac::${name} INTERFACE IMPORTED GLOBAL)
  endif()
  if(IS_DIRECTORY ${folder}/.prefix/include)
    list(PREPEND ARG_INCLUDE .prefix/include)
  endif()
  list(TRANSFORM ARG_INCLUDE PREPEND ${folder}/)
  set_property(TARGET corsac::${name} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${ARG_INCLUDE})
  set_property(TARGET corsac::${name} PROPERTY INTERFACE_COMPILE_DEFINITIONS ${ARG_DEFINE})
  set_property(TARGET corsac::${name} PROPERTY INTERFACE_LINK_LIBRARIES ${archives} ${ARG_NEEDS} ${ARG_LINK})
  set_property(TARGET corsac::${name} PROPERTY CORSAC_FOLDER ${folder})

  if(ARG_LICENCE)
    corsac_locked(${ARG_SOURCE} checksum path)
    cmake_path(GET path FILENAME archive)
    list(TRANSFORM ARG_LICENCE PREPEND ${folder}/)
    corsac_add_licences(${ARG_SOURCE} "${archive} ${checksum}" ${ARG_LICENCE})
  endif()
endfunction()

# Copies the shared library in PREFIX to CORSAC_SHARED_FOLDER, under the name that programs load it by.
function(corsac_import_shared name prefix)
  add_library(corsac::${name} SHARED IMPORTED GLOBAL)
  if(WIN32)
    file(GLOB file ${prefix}/bin/*.dll)
    file(GLOB imports ${prefix}/lib/*.dll.a)
    set_target_properties(corsac::${name} PROPERTIES IMPORTED_IMPLIB ${imports})
  else()
    file(GLOB file ${prefix}/lib/*.so.?)
  endif()
  cmake_path(GET file FILENAME soname)
  set(copy ${CORSAC_SHARED_FOLDER}/${soname})
  configure_file(${file} ${copy} COPYONLY)
  set_target_properties(corsac::${name} PROPERTIES IMPORTED_LOCATION ${copy} IMPORTED_SONAME ${soname})
  set_property(GLOBAL APPEND PROPERTY CORSAC_SHARED_FILES ${copy})
endfunction()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/pinned)
# The compiler's own libraries, where a toolchain file links them statically.
while(CORSAC_RUNTIME_LICENCES)
  list(POP_FRONT CORSAC_RUNTIME_LICENCES name file)
  corsac_add_licences(${name} "The run-time library of ${CORSAC_TRIPLE}-gcc ${CMAKE_C_COMPILER_VERSION}" ${file})
endwhile()
foreach(subject basics formats graphics text sound physics desktop lua data)
  include(${CMAKE_CURRENT_LIST_DIR}/libraries/${subject}.cmake)
endforeach()
