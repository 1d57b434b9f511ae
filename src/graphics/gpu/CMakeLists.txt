corsac_layer(gpu USES os base files desktop gfx PUBLIC corsac::volk PRIVATE corsac::vma)
# Each must be the first to include its library's header, to get the definitions.
set_source_files_properties(vulkan.cpp vma.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
