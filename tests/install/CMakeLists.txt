add_test(NAME install/sources COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/sources.sh)

# A game that knows nothing of the sanitizers cannot link an engine that has them.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()

foreach(way prefix deb fetch)
  corsac_game_test(install/${way} ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${way} ${PROJECT_BINARY_DIR})
  set_property(TEST install/${way} APPEND PROPERTY ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endforeach()
# Both write the build's install manifests.
set_tests_properties(install/prefix install/deb PROPERTIES RESOURCE_LOCK install)
# Where ccache cannot help, it compiles the whole engine.
set_tests_properties(install/fetch PROPERTIES TIMEOUT 1800)

# So that the linter knows its flags.
add_library(install_game OBJECT EXCLUDE_FROM_ALL game/main.cpp)
target_link_libraries(install_game PRIVATE corsac::corsac)
