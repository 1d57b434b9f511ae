# Installs the C++ library, the libraries that were built for it, and the CMake package that finds them all.
include(CMakePackageConfigHelpers)

# The layers are the build's affair: a game gets them as one library, with the usage requirements of corsac::corsac.
list(TRANSFORM engine REPLACE "^.+$" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(corsac_installed STATIC ${objects})
add_dependencies(corsac_installed ${engine})
set_target_properties(corsac_installed PROPERTIES OUTPUT_NAME corsac EXPORT_NAME corsac)
foreach(property INTERFACE_COMPILE_FEATURES INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS)
  foreach(target corsac_engine ${engine})
    get_property(value TARGET ${target} PROPERTY ${property})
    set_property(TARGET corsac_installed APPEND PROPERTY ${property} ${value})
  endforeach()
endforeach()

# Writes the package's main file, and installs the libraries that it names in FOLDER.
function(corsac_configure_package output package folder)
  set(installed "\${corsac_prefix}/${folder}")
  foreach(text finding importing links modules)
    set(${text} "")
  endforeach()

  # A library needs only earlier ones, so this is an order to link them in.
  get_property(libraries GLOBAL PROPERTY CORSAC_LINKED_LIBRARIES)
  list(REVERSE libraries)
  list(REMOVE_ITEM libraries gtest)
  set(others "")
  foreach(name ${libraries})
    foreach(property TYPE IMPORTED_LOCATION IMPORTED_IMPLIB INTERFACE_LINK_LIBRARIES CORSAC_MODULES CORSAC_PACKAGE)
      get_property(${property} TARGET corsac::${name} PROPERTY ${property})
    endforeach()
    if(CORSAC_MODULES)
      list(APPEND modules ${CORSAC_MODULES})
    elseif(CORSAC_PACKAGE)
      list(JOIN CORSAC_PACKAGE " " arguments)
      string(APPEND finding "find_dependency(${arguments})\n")
      list(APPEND links ${INTERFACE_LINK_LIBRARIES})
    elseif(TYPE STREQUAL SHARED_LIBRARY)
      # As a target, it gets a game's run path on Linux, and a place in its TARGET_RUNTIME_DLLS on Windows.
      string(APPEND importing "  add_library(corsac::${name} SHARED IMPORTED)\n")
      foreach(property IMPORTED_LOCATION IMPORTED_IMPLIB)
        if(${property})
          install(FILES ${${property}} DESTINATION ${folder} COMPONENT dev)
          cmake_path(GET ${property} FILENAME file)
          string(APPEND importing "  set_property(TARGET corsac::${name} PROPERTY ${property} \"${installed}/${file}\")\n")
        endif()
      endforeach()
      list(APPEND links corsac::${name})
    else()
      foreach(item ${IMPORTED_LOCATION} ${INTERFACE_LINK_LIBRARIES})
        if(IS_ABSOLUTE ${item})
          install(FILES ${item} DESTINATION ${folder} COMPONENT dev)
          cmake_path(GET item FILENAME file)
          list(APPEND links "\"${installed}/${file}\"")
        else()
          list(APPEND others ${item})
        endif()
      endforeach()
    endif()
  endforeach()
  if(modules)
    list(JOIN modules " " modules)
    string(APPEND finding "find_dependency(PkgConfig)\n"
                          "pkg_check_modules(corsac_system IMPORTED_TARGET GLOBAL QUIET ${modules})\n"
                          "if(NOT corsac_system_FOUND)\n"
                          "  set(corsac_FOUND FALSE)\n"
                          "  set(corsac_NOT_FOUND_MESSAGE \"pkg-config lacks one of ${modules}; see installing.md\")\n"
                          "  return()\n"
                          "endif()\n")
    list(APPEND links PkgConfig::corsac_system)
  endif()

  # The operating system's own come last.
  foreach(layer ${engine})
    get_property(items TARGET ${layer} PROPERTY LINK_LIBRARIES)
    list(APPEND others ${items})
  endforeach()
  list(FILTER others EXCLUDE REGEX "corsac|^::@")
  list(REMOVE_DUPLICATES others)
  list(APPEND links ${others})
  list(TRANSFORM links PREPEND "\n          ")
  list(JOIN links "" linked)
  configure_package_config_file(cmake/corsacConfig.cmake.in ${output} INSTALL_DESTINATION ${package}
                                NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
endfunction()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/corsac)
set(config ${PROJECT_BINARY_DIR}/package/corsacConfig)
corsac_configure_package(${config}.cmake ${package} ${CMAKE_INSTALL_LIBDIR}/corsac)
write_basic_package_version_file(${config}Version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS corsac_installed EXPORT corsacTargets COMPONENT dev INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/corsac TYPE INCLUDE COMPONENT dev)
install(EXPORT corsacTargets NAMESPACE corsac:: DESTINATION ${package} COMPONENT dev)
install(FILES ${config}.cmake ${config}Version.cmake DESTINATION ${package} COMPONENT dev)
