include_guard()

# corsac_gather_licences(TARGET) fills the build's licences folder, which `corsac pack` ships with each game, with those
# of everything in that program. A machine that only runs Corsac has no other copy of them.
function(corsac_gather_licences target)
  set(licences ${PROJECT_BINARY_DIR}/licences)
  configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${licences}/corsac.txt COPYONLY)

  get_property(folders GLOBAL PROPERTY CORSAC_PINNED_LICENCES)
  set(pinned "")
  foreach(folder ${folders})
    cmake_path(GET folder FILENAME name)
    list(APPEND pinned ${name})
    file(READ ${folder}/source.txt source)
    set(licence "Source: ${source}")
    file(GLOB_RECURSE texts RELATIVE ${folder} ${folder}/*)
    list(REMOVE_ITEM texts source.txt)
    foreach(path ${texts})
      file(READ ${folder}/${path} text)
      string(APPEND licence "\n==> ${path} <==\n\n${text}")
    endforeach()
    file(WRITE ${licences}/${name}.txt "${licence}")
  endforeach()

  # Debian's copyright files, which some pinned sources have too, refer to the usual licences rather than repeat them.
  file(GLOB common /usr/share/common-licenses/*)
  foreach(path ${common})
    cmake_path(GET path FILENAME name)
    configure_file(${path} ${licences}/common-licenses/${name} COPYONLY)
  endforeach()
  if(CORSAC_PINNED)
    return()
  endif()

  # The system's libraries that have code in the program itself, each with one of its headers.
  set(built_in cli11 CLI/CLI.hpp fmt fmt/core.h glm glm/glm.hpp glslang glslang/Public/ShaderLang.h
               json nlohmann/json.hpp tbb tbb/task_arena.h volk volk.h vulkan vulkan/vulkan_core.h)
  # Some distributions link glslang's optimiser into it.
  find_file(CORSAC_HEADER_spirv-tools spirv-tools/libspirv.h)
  if(CORSAC_HEADER_spirv-tools)
    list(APPEND built_in spirv-tools spirv-tools/libspirv.h)
  endif()
  set(headers "")
  while(built_in)
    list(POP_FRONT built_in name header)
    if(NOT name IN_LIST pinned)
      find_file(CORSAC_HEADER_${name} ${header} REQUIRED)
      list(APPEND headers "${name} => ${CORSAC_HEADER_${name}} (header)")
    endif()
  endwhile()
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${target}> "-DHEADERS=${headers}" -DFOLDER=${licences}
                             -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SystemLicences.cmake)
endfunction()
