# Gathers the licences of all that is built into the engine: static and header-only libraries, and fonts. A machine that
# only runs Corsac has none of their packages. Shared libraries are not listed, since `corsac pack` finds those itself.
#
# Sets CORSAC_LICENCES (files in CORSAC_LICENCE_FOLDER) and CORSAC_MISSING_LICENCES (text).
include_guard()

set(CORSAC_LICENCE_FOLDER ${PROJECT_BINARY_DIR}/licences)
set(CORSAC_LICENCES ${CORSAC_LICENCE_FOLDER}/corsac.txt ${CORSAC_LICENCE_FOLDER}/libbacktrace.txt)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${CORSAC_LICENCE_FOLDER}/corsac.txt COPYONLY)

# GCC's copyright file does not give libbacktrace's terms, which open its header.
file(READ ${BACKTRACE_HEADER} header)
string(FIND "${header}" "*/" end)
string(SUBSTRING "${header}" 0 ${end} terms)
file(CONFIGURE OUTPUT ${CORSAC_LICENCE_FOLDER}/libbacktrace.txt CONTENT "@terms@*/\n" @ONLY)

foreach(name luajit vma)
  get_target_property(licence corsac::${name} CORSAC_LICENCE)
  configure_file(${licence} ${CORSAC_LICENCE_FOLDER}/${name}.txt COPYONLY)
  list(APPEND CORSAC_LICENCES ${CORSAC_LICENCE_FOLDER}/${name}.txt)
endforeach()

set(CORSAC_MISSING_LICENCES "")
foreach(package fonts-dejavu-core fonts-open-sans glslang-dev libcli11-dev libfmt-dev libglm-dev
                libstb-dev libtbb-dev libtinygltf-dev libvulkan-dev libvulkan-volk-dev nlohmann-json3-dev
                spirv-tools)
  if(EXISTS /usr/share/doc/${package}/copyright)
    configure_file(/usr/share/doc/${package}/copyright ${CORSAC_LICENCE_FOLDER}/${package}.txt COPYONLY)
    list(APPEND CORSAC_LICENCES ${CORSAC_LICENCE_FOLDER}/${package}.txt)
  else()
    string(STRIP "${CORSAC_MISSING_LICENCES} ${package}" CORSAC_MISSING_LICENCES)
  endif()
endforeach()
