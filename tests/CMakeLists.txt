find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(RAPIDCHECK_INCLUDE_DIR rapidcheck.h REQUIRED)
find_library(LIBRARY_rapidcheck rapidcheck REQUIRED)
include(GoogleTest)

# Tests wait on workers, not on their own code, and compile much faster unoptimized.
add_compile_options(-O0)

add_library(test_support STATIC support/support.cpp)
layerheat_headers(test_support tests)
target_link_libraries(test_support PUBLIC core_output_text core_output_perfetto core_output_tensorboard core_sources_saved GTest::gmock)

# The stand-ins lie in a folder of their own, where nothing finds them unless a test says so.
foreach(name IN ITEMS cupti driver)
  add_library(standin_${name} SHARED standins/${name}.cpp)
  layerheat_headers(standin_${name} tests)
  target_include_directories(standin_${name} SYSTEM PRIVATE ${CUPTI_INCLUDE_DIR} ${CUDA_INCLUDE_DIR})
  set_target_properties(standin_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY standin_${name})
endforeach()
set_target_properties(standin_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)

add_library(standin_new OBJECT standins/throwing_new.cpp)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=address")
  target_link_libraries(layerheat-ort PRIVATE standin_new)
endif()

# The programs of tests/gpu/run, so that they are compiled, linted and tried where there is no GPU.
add_library(ort_peer OBJECT gpu/ort_peer.cpp)
target_include_directories(ort_peer SYSTEM PRIVATE ${ORT_INCLUDE_DIR})
add_executable(check_collector gpu/check_collector.cpp)
target_link_libraries(check_collector PRIVATE core_timing_timings core_runtimes_cupti standin_cupti)
add_test(NAME Collector.TimesKernelsOfKnownLength COMMAND check_collector)
set_tests_properties(Collector.TimesKernelsOfKnownLength PROPERTIES ENVIRONMENT LAYERHEAT_CUPTI=$<TARGET_FILE:standin_cupti>)

add_executable(window_benchmark benchmarks/window.cpp)
target_link_libraries(window_benchmark PRIVATE app_gui app_allocator)
add_dependencies(window_benchmark layerheat)

add_subdirectory(fuzz)

set(cache LAYERHEAT_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache)

function(layerheat_suite folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
  add_dependencies(${folder}_tests standin_driver)
  gtest_discover_tests(${folder}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
                       NO_PRETTY_VALUES PROPERTIES LABELS ${folder} TIMEOUT 300 ENVIRONMENT_MODIFICATION RC_PARAMS=set:seed=1 ENVIRONMENT ${cache})
endfunction()

layerheat_suite(core core_sources_live core_runtimes_protocol nlohmann_json::nlohmann_json fuzz_targets core_runtimes_dot core_runtimes_ort standin_cupti ${LIBRARY_rapidcheck} GTest::gtest_main)
target_compile_definitions(core_tests PRIVATE STANDIN_CUPTI="$<TARGET_FILE:standin_cupti>")
target_include_directories(core_tests SYSTEM PRIVATE ${RAPIDCHECK_INCLUDE_DIR})
layerheat_suite(app app_engine Qt6::Core nlohmann_json::nlohmann_json GTest::gtest_main)
target_compile_definitions(app_tests PRIVATE STANDIN_DRIVER="$<TARGET_FILE_DIR:standin_driver>")
layerheat_suite(gui app_gui Qt6::Test)
add_dependencies(app_tests layerheat)
add_dependencies(gui_tests layerheat)

# ./run test names the Python that has PyTorch, ONNX and the other counters.
file(GLOB modules CONFIGURE_DEPENDS models/test_*.py)
foreach(module IN LISTS modules)
  get_filename_component(name ${module} NAME_WE)
  add_test(NAME models.${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/models
           COMMAND sh -c [[exec "${LAYERHEAT_PYTHON:-python3}" -B -m pytest "$0"]] ${name}.py)
  set_tests_properties(models.${name} PROPERTIES TIMEOUT 1800 SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in"
                       ENVIRONMENT "LAYERHEAT=$<TARGET_FILE:layerheat>;OMP_WAIT_POLICY=passive;${cache}")
endforeach()
