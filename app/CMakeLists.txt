find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS client/*.cpp)
add_library(app_client STATIC ${sources})
target_link_libraries(app_client PUBLIC core_protocol core_compare core_pt2 core_layout Qt6::Core)
add_dependencies(app_client layerheat-onnx layerheat-ort layerheat-torch layerheat-dot samples)

file(GLOB sources CONFIGURE_DEPENDS gui/*.cpp)
add_library(app_gui STATIC ${sources})
layerheat_moc(app_gui)
target_link_libraries(app_gui PUBLIC app_client views)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(layerheat main.cpp ${sources})
target_link_libraries(layerheat PRIVATE app_gui CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(layerheat PRIVATE LAYERHEAT_VERSION="${PROJECT_VERSION}")
layerheat_install(layerheat bin)
