file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(views STATIC ${sources})
layerheat_headers(views views)
layerheat_moc(views)
target_link_libraries(views PUBLIC core_insight_facts core_output_csv core_sources_weights core_timing_gpus Qt6::Widgets PRIVATE Qt6::Svg)

file(GLOB catalogues CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
qt_add_lrelease(TS_FILES ${catalogues} LRELEASE_TARGET compiled_translations
                QM_FILES_OUTPUT_VARIABLE compiled OPTIONS -silent -nounfinished)
qt_add_resources(views translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
add_dependencies(views compiled_translations)
