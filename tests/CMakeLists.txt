add_subdirectory(fuzz)
# Test files reuse the names of their helpers.
set(CMAKE_UNITY_BUILD OFF)
if(CORSAC_FUZZ)
  return()
endif()

if(WIN32)
  add_subdirectory(wine)
  set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_BINARY_DIR}/wine/run)
endif()

# Lets the host's shell start a Windows program by the name that it has on Linux.
function(corsac_wine_script target)
  if(WIN32)
    set_target_properties(${target} PROPERTIES CROSSCOMPILING_EMULATOR ${CMAKE_CROSSCOMPILING_EMULATOR})
    file(GENERATE OUTPUT $<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>
         CONTENT "#!/bin/sh\nexec '${CMAKE_CROSSCOMPILING_EMULATOR}' '$<TARGET_FILE:${target}>' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endif()
endfunction()
corsac_wine_script(corsac)

if(CMAKE_EXE_LINKER_FLAGS MATCHES "sanitize=address")
  add_library(leak_check OBJECT support/leak_check.cpp)
  target_link_libraries(corsac PRIVATE leak_check)
  link_libraries(leak_check)
endif()

# Each folder named after a layer holds that layer's unit tests, in one program that links nothing above the layer.
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
foreach(layer ${folders})
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  if(sources AND NOT layer STREQUAL public)
    add_executable(${layer}_test ${sources})
    target_include_directories(${layer}_test PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_options(${layer}_test PRIVATE -O0)
    target_link_libraries(${layer}_test PRIVATE corsac_${layer} corsac::gtest)
    add_test(NAME ${layer} COMMAND ${layer}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()
# These see only include/, as a game does.
file(GLOB sources CONFIGURE_DEPENDS public/*_test.cpp)
add_executable(public_test ${sources})
target_include_directories(public_test PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(public_test PRIVATE -O0)
target_link_libraries(public_test PRIVATE corsac::corsac corsac::gtest)
add_test(NAME public COMMAND public_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# The renderer knows nothing of the kits, or of lupa.
add_test(NAME core_names COMMAND grep -rniE "terrain|lupa" src/graphics shaders
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
# These can hang on Windows; see docs/windows.md.
add_test(NAME portable_threads
         COMMAND grep -rnE "std::(shared_mutex|shared_timed_mutex|latch|barrier|(counting|binary)_semaphore)|^[^/]*[.>]wait\\((true|false|0)\\)"
                 src include tests --include=*pp --exclude-dir=linux --exclude=jobs_test.cpp
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(core_names portable_threads PROPERTIES PASS_REGULAR_EXPRESSION "^\n?$")

target_link_libraries(app_test PRIVATE corsac_storage)
target_link_libraries(audio_test PRIVATE corsac::sndfile)
target_link_libraries(formats_test PRIVATE corsac::jpeg)
target_link_libraries(gpu_test PRIVATE corsac_glsl)
target_link_libraries(input_test PRIVATE corsac::sdl)
target_link_libraries(physics3d_test PRIVATE corsac::tbb)
target_link_libraries(net_test PRIVATE corsac::enet)
target_link_libraries(text_test PRIVATE corsac::fribidi)
set_source_files_properties(api/draw_test.cpp base/fail_test.cpp PROPERTIES COMPILE_OPTIONS -g1)

# Runs in a home of its own, so that no test reads or replaces the developer's saved games.
function(corsac_game_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/data/${name})
endfunction()

# One entry for each file of Lua tests, so that they run side by side: lua/draw/rect for lua/tests/draw/rect.test.lua.
file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lua/tests CONFIGURE_DEPENDS lua/tests/*.test.lua)
foreach(file ${files})
  string(REGEX REPLACE "\\.test\\.lua$" "" name lua/${file})
  corsac_game_test(${name} corsac test --validate tests/lua/tests/${file})
  # Under Wine there is one desktop, with one keyboard and one mouse.
  file(STRINGS lua/tests/${file} uses_desktop REGEX "support\\.desktop")
  if(WIN32 AND uses_desktop)
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK desktop)
  endif()
endforeach()

# For lua/reload/error_screen.
add_executable(faulty_game support/faulty_game.cpp)
target_link_libraries(faulty_game PRIVATE corsac::corsac)
corsac_wine_script(faulty_game)
# For lua/pack/program.
add_executable(shipped_game support/shipped_game.cpp)
target_link_libraries(shipped_game PRIVATE corsac::corsac)

# Every example runs for a moment. A folder with main.lua or lde.json is one game, and any other Lua file is another.
set(briefly --headless --size 320x180 --frames 5 --validate)
file(GLOB_RECURSE scripts RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ../examples/*.lua ../examples/lde.json)
set(games ${scripts})
list(FILTER games INCLUDE REGEX "/(main\\.lua|lde\\.json)$")
list(TRANSFORM games REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES games)
foreach(game ${games})
  list(FILTER scripts EXCLUDE REGEX "^${game}/")
  if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${game}/tests)
    corsac_game_test(${game}/tests corsac test --validate ${game})
  endif()
endforeach()
foreach(game ${games} ${scripts})
  corsac_game_test(${game} corsac run ${game} ${briefly})
endforeach()

corsac_game_test(jit corsac run tests/jit -- 1 10000)

corsac_game_test(bench corsac run bench -- --quick --validate)
set(programs ../examples/cpp/*.cpp)
if(WIN32)
  # The benchmark compares Linux programs, and the installs are into a Linux system.
  set_tests_properties(bench PROPERTIES DISABLED ON)
  set_tests_properties(api app PROPERTIES RESOURCE_LOCK desktop)
else()
  add_subdirectory(install)
  list(APPEND programs ../bench/*.cpp)
endif()

# examples/cpp/NAME.cpp becomes build/examples/cpp/NAME, and likewise in bench/.
file(GLOB programs RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${programs})
foreach(source ${programs})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET source STEM name)
  string(MAKE_C_IDENTIFIER ${folder}_${name} target)
  add_executable(${target} ${PROJECT_SOURCE_DIR}/${source})
  target_link_libraries(${target} PRIVATE corsac::corsac)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  if(folder MATCHES "^examples")
    corsac_wine_script(${target})
    corsac_game_test(${source} ${target} ${briefly})
    set_tests_properties(${source} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/${folder})
  endif()
endforeach()
if(TARGET bench_bare_bullet)
  target_link_libraries(bench_bare_bullet PRIVATE corsac::bullet corsac::tbb)
endif()
