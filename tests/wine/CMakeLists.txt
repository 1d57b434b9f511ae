# What the tests of a Windows build need to run under Wine. See docs/windows.md.
add_executable(wine_shell shell.cpp)
target_link_libraries(wine_shell PRIVATE corsac_files)
add_custom_command(TARGET wine_shell POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:wine_shell> git.exe)
add_dependencies(corsac wine_shell)

configure_file(run.in run @ONLY)
