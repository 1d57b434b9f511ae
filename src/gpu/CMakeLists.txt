find_path(VOLK_INCLUDE_DIR volk.h REQUIRED)
corsac_layer(gpu USES base PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(corsac_gpu SYSTEM PUBLIC ${VOLK_INCLUDE_DIR})
# It must be the first to include volk.h, to get its definitions.
set_source_files_properties(vulkan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
