# Gathers the licences of all that is built into the engine: static and header-only libraries, and fonts. A machine that
# only runs Corsac has none of their packages. Shared libraries are not listed, since `corsac pack` finds those itself.
#
# Sets CORSAC_LICENCES (files in CORSAC_LICENCE_FOLDER) and CORSAC_MISSING_LICENCES (text).
include_guard()

set(CORSAC_LICENCE_FOLDER ${PROJECT_BINARY_DIR}/licences)
set(CORSAC_LICENCES ${CORSAC_LICENCE_FOLDER}/corsac.txt)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${CORSAC_LICENCE_FOLDER}/corsac.txt COPYONLY)

get_property(folders GLOBAL PROPERTY CORSAC_PINNED_LICENCES)
foreach(folder ${folders})
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE files ${folder}/*)
  execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${files} OUTPUT_VARIABLE terms)
  file(CONFIGURE OUTPUT ${CORSAC_LICENCE_FOLDER}/${name}.txt CONTENT "@terms@" @ONLY)
  list(APPEND CORSAC_LICENCES ${CORSAC_LICENCE_FOLDER}/${name}.txt)
endforeach()

set(CORSAC_MISSING_LICENCES "")
foreach(package glslang-dev libcli11-dev libfmt-dev libglm-dev
                libtbb-dev libvulkan-dev libvulkan-volk-dev nlohmann-json3-dev
                spirv-tools)
  if(EXISTS /usr/share/doc/${package}/copyright)
    configure_file(/usr/share/doc/${package}/copyright ${CORSAC_LICENCE_FOLDER}/${package}.txt COPYONLY)
    list(APPEND CORSAC_LICENCES ${CORSAC_LICENCE_FOLDER}/${package}.txt)
  else()
    string(STRIP "${CORSAC_MISSING_LICENCES} ${package}" CORSAC_MISSING_LICENCES)
  endif()
endforeach()
