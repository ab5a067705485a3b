# The program looks for its samples beside its own folder, in the build tree as when installed.
file(GLOB_RECURSE samples CONFIGURE_DEPENDS samples/*)
set(folder ${PROJECT_BINARY_DIR}/share/layerheat/samples)
add_custom_command(OUTPUT samples.stamp DEPENDS ${samples}
                   COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
                   COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/samples ${folder}
                   COMMAND ${CMAKE_COMMAND} -E touch samples.stamp)
add_custom_target(samples DEPENDS samples.stamp)
install(DIRECTORY samples DESTINATION share/layerheat)
