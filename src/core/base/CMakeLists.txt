find_package(fmt REQUIRED GLOBAL)
find_package(glm REQUIRED GLOBAL)
corsac_layer(base USES os HEADERS error math matrix noise random vector PUBLIC fmt::fmt glm::glm)
target_compile_definitions(corsac_base PUBLIC GLM_FORCE_DEPTH_ZERO_TO_ONE)

# libbacktrace comes with GCC, in a folder that other tools do not search.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libbacktrace.a
                OUTPUT_VARIABLE backtrace OUTPUT_STRIP_TRAILING_WHITESPACE)
cmake_path(GET backtrace PARENT_PATH gcc)
find_library(BACKTRACE_LIBRARY backtrace HINTS ${gcc} REQUIRED)
find_file(BACKTRACE_HEADER backtrace.h HINTS ${gcc}/include REQUIRED)
target_link_libraries(corsac_base PRIVATE ${BACKTRACE_LIBRARY})
set_property(SOURCE caller.cpp PROPERTY COMPILE_DEFINITIONS CORSAC_BACKTRACE_HEADER="${BACKTRACE_HEADER}"
             CORSAC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CORSAC_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_options(corsac_base INTERFACE LINKER:--wrap=__cxa_throw)
# Fused multiply-adds would make a seed's numbers depend on the processor.
set_source_files_properties(random.cpp noise.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)

find_package(TBB REQUIRED GLOBAL)
target_link_libraries(corsac_base PRIVATE TBB::tbb)
