find_package(GTest REQUIRED)

# Each folder named after a layer holds that layer's unit tests, in one program that links nothing above the layer.
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
foreach(layer ${folders})
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  if(sources)
    add_executable(${layer}_test ${sources})
    target_include_directories(${layer}_test PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_options(${layer}_test PRIVATE -O0)
    target_link_libraries(${layer}_test PRIVATE corsac_${layer} GTest::gtest_main)
    add_test(NAME ${layer} COMMAND ${layer}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()

# One entry for each file of Lua tests, so that they run side by side: lua/draw/rect for lua/tests/draw/rect.test.lua.
file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lua/tests CONFIGURE_DEPENDS lua/tests/*.test.lua)
foreach(file ${files})
  string(REGEX REPLACE "\\.test\\.lua$" "" name lua/${file})
  add_test(NAME ${name} COMMAND corsac test --validate ${CMAKE_CURRENT_SOURCE_DIR}/lua/tests/${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()
