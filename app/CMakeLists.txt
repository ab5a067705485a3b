find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

function(layerheat_app folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(app_${folder} STATIC ${sources})
  layerheat_headers(app_${folder} app/${folder})
  target_link_libraries(app_${folder} ${ARGN})
endfunction()

# These two, and so the commands, have no Qt.
layerheat_app(engine PUBLIC core_sources_saved core_sources_traces core_sources_decoders core_sources_ort_profile core_predict
                            core_output_text core_output_saved_comparison core_output_perfetto core_output_tensorboard core_runtimes_protocol
                     PRIVATE core_sources_pt2 core_sources_live core_output_html OpenSSL::Crypto nlohmann_json::nlohmann_json)
layerheat_app(cli PUBLIC app_engine PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(app_cli PUBLIC LAYERHEAT_VERSION="${PROJECT_VERSION}" PRIVATE LAYERHEAT_QT_VERSION="${Qt6_VERSION}")

layerheat_app(gui PUBLIC app_engine views)
layerheat_moc(app_gui)
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/* ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/translations/*.md)
qt_add_resources(app_gui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual})

add_executable(layerheat-window window_program/main.cpp window_program/render.cpp)
layerheat_headers(layerheat-window app/window_program)
target_link_libraries(layerheat-window PRIVATE app_cli app_gui)
layerheat_install(layerheat-window bin)

add_executable(layerheat main.cpp)
target_link_libraries(layerheat PRIVATE app_cli)
add_dependencies(layerheat layerheat-window layerheat-onnx layerheat-ort layerheat-torch layerheat-dot samples)
layerheat_install(layerheat bin)

# AddressSanitizer needs its own allocator.
add_library(app_allocator INTERFACE)
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize=address")
  find_package(mimalloc REQUIRED)
  target_sources(app_allocator INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/allocator.cpp)
  target_link_libraries(app_allocator INTERFACE mimalloc core_base)
endif()
foreach(program IN ITEMS layerheat layerheat-window layerheat-onnx)
  target_link_libraries(${program} PRIVATE app_allocator)
endforeach()
