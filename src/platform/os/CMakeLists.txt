corsac_layer(os PRIVATE ${CMAKE_DL_LIBS})

# Each header is implemented once in linux/ and once in windows/.
if(WIN32)
  file(GLOB others linux/*.cpp)
  target_compile_definitions(corsac_os PRIVATE _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN UNICODE)
  set(manifest ${CMAKE_CURRENT_SOURCE_DIR}/windows/corsac.manifest)
  configure_file(windows/manifest.s.in manifest.s @ONLY)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/manifest.s PROPERTIES OBJECT_DEPENDS ${manifest})
  target_sources(corsac_os PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/manifest.s)
  # Nothing calls the manifest or windows/console.cpp, so they are asked for by name. The stack is as large as Linux's.
  target_link_options(corsac_os INTERFACE LINKER:--undefined=corsacManifest LINKER:--undefined=corsacOpenConsole
                      LINKER:--stack=8388608)
  target_link_libraries(corsac_os PRIVATE ole32 shell32 uuid)
else()
  file(GLOB others windows/*.cpp)
endif()
set_source_files_properties(${others} PROPERTIES HEADER_FILE_ONLY ON)
