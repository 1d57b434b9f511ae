# The ways to build a pinned source, for the system that Corsac is built for. Each gives the commands that corsac_source
# runs, which leave the library in .prefix/. They read the arguments of the corsac_library that calls them, and its
# `flags` and `prefixes`. The flags of Corsac's own build, such as a sanitizer's, stay out, since builds share the result.
include_guard()

# With the library's own CMake files.
function(corsac_cmake_recipe result)
  set(configure cmake)
  if(ARG_SYSTEM_HEADERS AND CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_NAME STREQUAL CMAKE_HOST_SYSTEM_NAME)
    # Its checks link with this machine's libraries too, which ask for a newer glibc than the compiler has.
    set(configure env --unset=PKG_CONFIG_LIBDIR cmake)
    list(APPEND flags -idirafter /usr/include)
    list(APPEND ARG_SET CMAKE_LIBRARY_PATH=/usr/lib/${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu
         CMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined)
  endif()
  list(JOIN flags " " flags)
  set(settings CMAKE_BUILD_TYPE=None CMAKE_INSTALL_PREFIX=<FOLDER>/.prefix CMAKE_INSTALL_LIBDIR=lib
               CMAKE_POSITION_INDEPENDENT_CODE=ON BUILD_SHARED_LIBS=${ARG_SHARED} BUILD_TESTING=OFF
               CMAKE_C_COMPILER=${CMAKE_C_COMPILER} CMAKE_C_FLAGS=${flags} CMAKE_CXX_FLAGS=${flags})
  if(CORSAC_PINNED)
    list(JOIN CORSAC_RUNTIME_LINK_OPTIONS " " linking)
    list(APPEND settings CMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} "CMAKE_SHARED_LINKER_FLAGS=${linking} -Wl,--gc-sections")
  endif()
  if(CMAKE_CROSSCOMPILING)
    list(APPEND settings CMAKE_SYSTEM_NAME=${CMAKE_SYSTEM_NAME} CMAKE_SYSTEM_PROCESSOR=${CMAKE_SYSTEM_PROCESSOR})
  endif()
  if(prefixes)
    list(JOIN prefixes "<AND>" roots)
    list(APPEND settings CMAKE_FIND_ROOT_PATH=${roots} CMAKE_PREFIX_PATH=/ CMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY
         CMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY CMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY)
  endif()
  list(TRANSFORM ARG_ON APPEND =ON)
  list(TRANSFORM ARG_OFF APPEND =OFF)
  list(APPEND settings ${ARG_SET} ${ARG_ON} ${ARG_OFF})
  list(TRANSFORM settings PREPEND -D)
  set(${result} ${configure} -S . -B .build -G Ninja ${settings}
                THEN cmake --build .build --target install
                THEN cmake -E rm -r .build PARENT_SCOPE)
endfunction()

# With its configure script.
function(corsac_configure_recipe result name)
  if(ARG_COPY)
    set(install THEN cmake -E make_directory .prefix/lib THEN cmake -E copy ${ARG_COPY} .prefix/lib)
  elseif(CORSAC_SOURCE_CACHE MATCHES " ")
    message(FATAL_ERROR "Cannot build ${name} in ${CORSAC_SOURCE_CACHE}, since libtool cannot install to a path with a "
                        "space. Set CORSAC_SOURCE_CACHE, or the environment's XDG_CACHE_HOME, to another folder")
  else()
    set(install install)
  endif()
  list(JOIN flags " " flags)
  if(ARG_SHARED)
    set(options --enable-shared --disable-static)
  else()
    set(options --disable-shared --enable-static --with-pic)
  endif()
  if(CMAKE_CROSSCOMPILING)
    list(APPEND options --host=${CORSAC_TRIPLE} AR=${CMAKE_AR} RANLIB=${CMAKE_RANLIB})
  endif()
  set(${result} sh configure --prefix=<FOLDER>/.prefix --disable-dependency-tracking ${options} ${ARG_CONFIGURE}
                CC=${CMAKE_C_COMPILER} CFLAGS=${flags}
                THEN make --jobs=4 ${ARG_MAKE} ${install} PARENT_SCOPE)
endfunction()

# From a list of its files, for a library that needs no configuring.
function(corsac_compile_recipe result name)
  list(TRANSFORM prefixes REPLACE "^.+$" "-I\\0/include")
  set(commands cmake -E make_directory .prefix/lib)
  set(objects "")
  foreach(file ${ARG_COMPILE})
    string(MAKE_C_IDENTIFIER ${file} object)
    if(file MATCHES "\\.(cc|cpp)$")
      set(compiler ${CMAKE_CXX_COMPILER} -std=c++17)
    else()
      set(compiler ${CMAKE_C_COMPILER} -x c)
    endif()
    list(APPEND commands THEN ${compiler} -fPIC ${flags} ${prefixes} -c ${file} -o ${object}.o)
    list(APPEND objects ${object}.o)
  endforeach()
  set(${result} ${commands} THEN ${CMAKE_AR} rcs .prefix/lib/lib${name}.a ${objects} PARENT_SCOPE)
endfunction()
