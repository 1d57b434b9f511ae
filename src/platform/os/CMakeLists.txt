corsac_layer(os PRIVATE ${CMAKE_DL_LIBS})

# Each header is implemented once in linux/ and once in windows/.
if(WIN32)
  file(GLOB others linux/*.cpp)
  target_compile_definitions(corsac_os PRIVATE _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN UNICODE)
  set(manifest ${CMAKE_CURRENT_SOURCE_DIR}/windows/corsac.manifest)
  configure_file(windows/manifest.s.in manifest.s @ONLY)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/manifest.s PROPERTIES OBJECT_DEPENDS ${manifest})
  target_sources(corsac_os PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/manifest.s)
  # std::codecvt<wchar_t, char, int>::do_in, for narrow_paths.cpp, which must reach into the C++ library too.
  set(widen _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  # These set up every program. Nothing refers to them, so the linker is asked for each.
  set(wanted corsacManifest corsacOpenConsole corsacOrderThreadExit NvOptimusEnablement __wrap_${widen})
  list(TRANSFORM wanted PREPEND LINKER:--undefined=)
  # The stack is as large as Linux's.
  target_link_options(corsac_os INTERFACE ${wanted} -static LINKER:--wrap=${widen} LINKER:--stack=8388608)
  target_link_libraries(corsac_os PRIVATE ole32 shell32 uuid)
else()
  file(GLOB others windows/*.cpp)
endif()
set_source_files_properties(${others} PROPERTIES HEADER_FILE_ONLY ON)
