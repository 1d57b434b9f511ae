find_path(VOLK_INCLUDE_DIR volk.h REQUIRED)
corsac_layer(gpu USES base files gfx PRIVATE ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:corsac::vma>)
target_include_directories(corsac_gpu SYSTEM PUBLIC ${VOLK_INCLUDE_DIR})
# Each must be the first to include its library's header, to get the definitions.
set_source_files_properties(vulkan.cpp vma.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
