# corsac_layer(NAME [OBJECT] [USES layer...] [PUBLIC target...] [PRIVATE target...])
#
# Makes the library corsac_NAME from every .cpp file in and below the current folder. Its headers are included as
# "NAME/file.hpp". A layer sees only the headers of the layers that it USES, so an include against the order of the
# layers does not compile.
function(corsac_layer name)
  cmake_parse_arguments(ARG "OBJECT" "" "USES;PUBLIC;PRIVATE" ${ARGN})
  # A sanitizer preset names the layers that it has no use for checking. They get the default flags, which ccache knows.
  if(name IN_LIST CORSAC_UNCHECKED_LAYERS)
    set(CMAKE_CXX_FLAGS ${CMAKE_CXX_FLAGS_RELEASE} PARENT_SCOPE)
    set(CMAKE_UNITY_BUILD OFF)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(ARG_OBJECT)
    add_library(corsac_${name} OBJECT ${sources})
  else()
    add_library(corsac_${name} STATIC ${sources})
  endif()

  set_property(GLOBAL APPEND PROPERTY CORSAC_LAYERS ${name})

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
