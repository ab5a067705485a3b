# An ordinary build compiles all of this too, so that it is linted, but has no libFuzzer to link.
find_package(libzip REQUIRED)
find_package(nlohmann_json REQUIRED)
add_library(fuzz_targets STATIC targets.cpp)
layerheat_headers(fuzz_targets tests/fuzz)
target_link_libraries(fuzz_targets PUBLIC core_sources_saved core_sources_pt2 core_sources_traces core_sources_decoders
                      core_predict core_output_text core_output_perfetto core_output_tensorboard PRIVATE libzip::zip)

add_library(fuzz_entry OBJECT fuzzer.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets nlohmann_json::nlohmann_json)
if(LAYERHEAT_FUZZ)
  # The mutator is not under test, and would take most of the time if it were instrumented.
  target_compile_options(fuzz_entry PRIVATE -fno-sanitize=fuzzer-no-link,undefined)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry -fsanitize=fuzzer)
endif()
