# corsac_group(GROUP LAYER...) adds the folders src/GROUP/LAYER, in that order.
function(corsac_group group)
  foreach(layer ${ARGN})
    cmake_path(SET folder NORMALIZE src/${group}/${layer})
    add_subdirectory(${folder})
  endforeach()
endfunction()

# corsac_layer(NAME [OBJECT] [USES layer...] [HEADERS name...] [PUBLIC target...] [PRIVATE target...])
#
# Makes the library corsac_NAME from every .cpp file in and below the current folder. Its headers are included as
# "NAME/file.hpp". It may include the headers of the layers that it USES, which must come before it. HEADERS are the
# public ones, <corsac/NAME.hpp>, that it is the first layer to be allowed. The build refuses any other include.
function(corsac_layer name)
  cmake_parse_arguments(ARG "OBJECT" "" "USES;HEADERS;PUBLIC;PRIVATE" ${ARGN})
  # A sanitizer preset names the layers that it has no use for checking. They get the default flags, which ccache knows.
  if(name IN_LIST CORSAC_UNCHECKED_LAYERS)
    set(CMAKE_CXX_FLAGS ${CMAKE_CXX_FLAGS_RELEASE} PARENT_SCOPE)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(ARG_OBJECT)
    add_library(corsac_${name} OBJECT ${sources})
  else()
    add_library(corsac_${name} STATIC ${sources})
  endif()

  set_property(GLOBAL APPEND PROPERTY CORSAC_LAYERS ${name})

  set_property(GLOBAL APPEND PROPERTY CORSAC_HEADERS ${ARG_HEADERS})
  get_property(allowed GLOBAL PROPERTY CORSAC_HEADERS)
  list(JOIN allowed "," allowed)
  list(JOIN ARG_USES "," uses)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp *.h)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/includes.checked)
  set(checker ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  add_custom_command(OUTPUT ${stamp} DEPENDS ${sources} ${headers} ${checker} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DLAYER=${name} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DUSES=${uses}
                             -DHEADERS=${allowed} -DSTAMP=${stamp} -P ${checker}
                     COMMENT "Checking the includes of ${name}")
  target_sources(corsac_${name} PRIVATE ${stamp})

  set(visible ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${visible})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${visible}/${name} SYMBOLIC)
  target_include_directories(corsac_${name} PUBLIC ${visible} ${PROJECT_SOURCE_DIR}/include)
  target_compile_features(corsac_${name} PUBLIC cxx_std_20)

  foreach(used ${ARG_USES})
    if(NOT TARGET corsac_${used})
      message(FATAL_ERROR "Layer ${name} uses ${used}, which does not come before it")
    endif()
    target_link_libraries(corsac_${name} PUBLIC corsac_${used})
  endforeach()
  target_link_libraries(corsac_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()
