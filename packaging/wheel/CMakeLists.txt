# What pip builds. The program needs the pinned compiler and libraries, so ./run does the work.
cmake_minimum_required(VERSION 3.25)
project(LayerHeatWheel LANGUAGES NONE)

add_custom_target(program ALL USES_TERMINAL COMMAND ${PROJECT_SOURCE_DIR}/../../run wheel --tree ${PROJECT_BINARY_DIR}/tree)
install(DIRECTORY ${PROJECT_BINARY_DIR}/tree/ DESTINATION layerheat/_program USE_SOURCE_PERMISSIONS)
