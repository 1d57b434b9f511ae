# cmake -DLAYER=name -DFOLDER=path -DUSES=a,b -DHEADERS=c,d -DSTAMP=file -P CheckIncludes.cmake
#
# Fails if a file of the layer includes what the layer may not use. The compiler cannot tell, since it must also find
# what the headers of those layers include, and finds the system's headers from anywhere.
cmake_minimum_required(VERSION 3.25)

string(REPLACE "," ";" layers "${LAYER},${USES}")
string(REPLACE "," ";" headers "${HEADERS}")

# The libraries that only one layer may see, as the starts of their headers' names.
set(only_gpu "volk|vulkan/|vk_mem_alloc")
set(only_desktop "SDL|X11/")
set(only_base "oneapi/|tbb/")
set(only_script "lua\\.|luajit\\.|lauxlib\\.")

set(problems "")
file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.hpp ${FOLDER}/*.h)
foreach(file ${files})
  file(STRINGS ${file} lines REGEX "^ *# *include")
  foreach(line ${lines})
    set(problem "")
    if(line MATCHES "[<\"]\\.\\./")
      set(problem "name the header as \"layer/file.hpp\"")
    elseif(line MATCHES "[<\"]corsac/(.+)\\.hpp")
      if(NOT CMAKE_MATCH_1 IN_LIST headers)
        set(problem "neither ${LAYER} nor an earlier layer lists ${CMAKE_MATCH_1} under HEADERS")
      endif()
    elseif(line MATCHES "\"([a-z0-9_]+)/")
      if(NOT CMAKE_MATCH_1 IN_LIST layers)
        set(problem "${LAYER} does not list ${CMAKE_MATCH_1} under USES")
      endif()
    endif()
    foreach(owner gpu desktop base script)
      if(NOT LAYER STREQUAL owner AND line MATCHES "[<\"](${only_${owner}})")
        set(problem "only ${owner} may use that library")
      endif()
    endforeach()
    if(problem)
      string(APPEND problems " ${file}: ${line}: ${problem}\n")
    endif()
  endforeach()
endforeach()

if(problems)
  message(FATAL_ERROR "These includes go against the layers in docs/architecture.md:\n${problems}")
endif()
file(TOUCH ${STAMP})
