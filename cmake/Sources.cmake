# Downloads, checks, patches and builds the libraries in sources.lock, while CMake configures. The results are kept
# outside the build folder, so every build of one user shares them.
include_guard()

if(DEFINED ENV{XDG_CACHE_HOME})
  set(user_cache $ENV{XDG_CACHE_HOME})
else()
  set(user_cache $ENV{HOME}/.cache)
endif()
set(CORSAC_SOURCE_CACHE ${user_cache}/corsac/sources CACHE PATH "Where pinned sources are downloaded and built")
set(CORSAC_SOURCE_LOCK ${CMAKE_CURRENT_LIST_DIR}/sources.lock)
set(CORSAC_SOURCE_PATCHES ${CMAKE_CURRENT_LIST_DIR}/patches)

# The Debian mirrors that this system installs its own release from.
function(corsac_system_mirrors result)
  cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_CODENAME)
  execute_process(COMMAND apt-get indextargets --no-release-info --format "$(RELEASE) $(REPO_URI)"
                          "Identifier: Packages" "Component: main"
                  OUTPUT_VARIABLE lines ERROR_QUIET)
  string(REPLACE "\n" ";" mirrors "${lines}")
  list(FILTER mirrors INCLUDE REGEX "^(${release}|stable|oldstable|testing|unstable|sid) ")
  list(TRANSFORM mirrors REPLACE "^[^ ]* " "")
  list(REMOVE_DUPLICATES mirrors)
  set(${result} "${mirrors}" PARENT_SCOPE)
endfunction()

# Downloads PATH to FILE, from the mirror that the environment's CORSAC_MIRROR names or else from the system's.
function(corsac_download name path file)
  set(mirrors $ENV{CORSAC_MIRROR})
  if(NOT mirrors)
    corsac_system_mirrors(mirrors)
  endif()
  set(problems "")
  foreach(mirror ${mirrors})
    string(REGEX REPLACE "/+$" "" mirror ${mirror})
    string(REPLACE "+" "%2b" escaped ${path})
    if(DEFINED ENV{CORSAC_MIRROR})
      file(DOWNLOAD ${mirror}/${escaped} ${file}.part STATUS status INACTIVITY_TIMEOUT 60 TLS_VERIFY ON)
      list(POP_FRONT status failed problem)
    else()
      # Only apt knows the system's proxy, its passwords and its lists of mirrors.
      execute_process(COMMAND /usr/lib/apt/apt-helper download-file ${mirror}/${escaped} ${file}.part
                      RESULT_VARIABLE failed ERROR_VARIABLE problem OUTPUT_QUIET)
    endif()
    if(failed EQUAL 0)
      file(RENAME ${file}.part ${file})
      return()
    endif()
    file(REMOVE ${file}.part)
    string(APPEND problems "${mirror}: ${problem}\n")
  endforeach()
  if(NOT mirrors)
    set(problems "This system has no Debian mirror.\n")
  endif()
  message(FATAL_ERROR "Cannot download the source of ${name}, ${path}.\n${problems}"
                      "Set CORSAC_MIRROR to the address of a Debian mirror, or save the file as ${file}")
endfunction()

# Runs a step of the library's build in FOLDER, and shows its output only if it fails.
function(corsac_build_step name folder command)
  set(environment --unset=CFLAGS --unset=CXXFLAGS --unset=CPPFLAGS --unset=LDFLAGS)
  if(CMAKE_CROSSCOMPILING)
    # Hides this machine's own libraries.
    list(APPEND environment --unset=PKG_CONFIG_PATH PKG_CONFIG_LIBDIR=${folder}/.none)
  endif()
  find_program(CCACHE ccache)
  if(CCACHE)
    # A changed recipe then compiles only what it changes.
    list(APPEND environment CMAKE_C_COMPILER_LAUNCHER=${CCACHE} CMAKE_CXX_COMPILER_LAUNCHER=${CCACHE}
         CCACHE_BASEDIR=${folder} CCACHE_DEPEND=1)
  endif()
  execute_process(COMMAND ${CMAKE_COMMAND} -E env ${environment} ${command} WORKING_DIRECTORY ${folder}
                  RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT failed EQUAL 0)
    list(JOIN command " " command)
    message(FATAL_ERROR "Cannot build ${name} in ${folder}: \"${command}\" gave ${failed}\n${output}")
  endif()
endfunction()

# Reads the source's line of the lock file.
function(corsac_locked name checksum path)
  file(STRINGS ${CORSAC_SOURCE_LOCK} line REGEX "^${name} ")
  if(NOT line MATCHES "^[^ ]+ +([0-9a-f]+) +([^ ]+)$")
    message(FATAL_ERROR "${CORSAC_SOURCE_LOCK} has no source called ${name}; add its SHA-256 and path")
  endif()
  set(${checksum} ${CMAKE_MATCH_1} PARENT_SCOPE)
  set(${path} ${CMAKE_MATCH_2} PARENT_SCOPE)
endfunction()

# corsac_source(NAME RESULT [COMMAND... [THEN COMMAND...]...])
#
# Sets RESULT to a folder that holds the source, with patches/NAME/*.patch applied and the commands run in it. In them,
# <FOLDER> is that folder and <AND> is a semicolon. A change to the archive, a patch, a command or the compiler gives a
# new folder. Patches for one system alone are in a folder of its name, such as patches/NAME/Windows.
function(corsac_source name result)
  corsac_locked(${name} checksum path)
  file(GLOB patches CONFIGURE_DEPENDS ${CORSAC_SOURCE_PATCHES}/${name}/*.patch
       ${CORSAC_SOURCE_PATCHES}/${name}/${CMAKE_SYSTEM_NAME}/*.patch)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CORSAC_SOURCE_LOCK} ${patches})
  set(inputs ${checksum} ${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR})
  if(ARGN)
    list(APPEND inputs ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} ${ARGN})
  endif()
  foreach(patch ${patches})
    file(SHA256 ${patch} hash)
    list(APPEND inputs ${hash})
  endforeach()
  string(SHA256 key "${inputs}")
  string(SUBSTRING ${key} 0 12 key)
  set(folder ${CORSAC_SOURCE_CACHE}/${name}-${key})
  set(${result} ${folder} PARENT_SCOPE)
  # The build configures again if the cache is deleted.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/.built)

  if(EXISTS ${folder}/.built)
    return()
  endif()
  # Another build may be making it.
  file(LOCK ${CORSAC_SOURCE_CACHE}/${name}.lock GUARD FUNCTION)
  if(EXISTS ${folder}/.built)
    return()
  endif()

  cmake_path(GET path FILENAME archive)
  set(archive ${CORSAC_SOURCE_CACHE}/${archive})
  if(NOT EXISTS ${archive})
    corsac_download(${name} ${path} ${archive})
  endif()
  file(SHA256 ${archive} found)
  if(NOT found STREQUAL checksum)
    file(REMOVE ${archive})
    message(FATAL_ERROR "The source of ${name}, ${path}, has the SHA-256 ${found}, but ${CORSAC_SOURCE_LOCK} gives "
                        "${checksum}. The file was removed; try again, or set CORSAC_MIRROR to another Debian mirror")
  endif()

  message(NOTICE "Preparing ${name} in ${folder}")
  file(REMOVE_RECURSE ${folder} ${folder}.unpacked)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder}.unpacked)
  file(GLOB top ${folder}.unpacked/*)
  if(NOT IS_DIRECTORY "${top}")
    set(top ${folder}.unpacked)
  endif()
  file(RENAME ${top} ${folder})
  file(REMOVE_RECURSE ${folder}.unpacked)
  foreach(patch ${patches})
    corsac_build_step(${name} ${folder} "patch;--strip=1;--fuzz=0;--input=${patch}")
  endforeach()
  set(command "")
  foreach(word IN LISTS ARGN ITEMS THEN)
    if(NOT word STREQUAL "THEN")
      string(REPLACE "<FOLDER>" "${folder}" word "${word}")
      string(REPLACE "<AND>" "\\;" word "${word}")
      list(APPEND command "${word}")
    elseif(command)
      corsac_build_step(${name} ${folder} "${command}")
      set(command "")
    endif()
  endforeach()
  file(TOUCH ${folder}/.built)
endfunction()
