// Advice that each front end words in its own way. It names a flag on the command line, a keyword
// argument in Python, and a control in the window.
#pragma once

#include "core/base/message.h"

namespace layerheat {

// A message takes an option as an argument, so that Python can show it as a keyword.

/// Reads --ops-library on the command line, and ops_library= in Python.
Message option_name(std::string_view flag);
/// Reads --device cpu on the command line, and device="cpu" in Python.
Message option_with(std::string_view flag, std::string_view value);
/// Reads --profile on the command line, and profile=True in Python.
Message option_on(std::string_view flag);

}  // namespace layerheat

namespace layerheat::advice {

Message ask_for_fewer_runs();
Message check_cupti_or_use_cpu();
Message choose_file_inside();
Message choose_gpu();
Message choose_metric_or_give_shapes();
Message choose_method(std::string_view methods);
Message choose_phase();
Message choose_rank();
Message choose_step();
Message close_modules();
Message convert_or_keep_precision();
Message drop_batches();
Message drop_method();
Message export_dynamic_or_drop_batches();
Message give_shape_missing_in_file(std::string_view input);
Message give_data();
Message give_data_if_needed();
Message give_data_or_values();
Message give_deciding_value(std::string_view inputs, std::string_view first);
/// Each item of `options` is a flag with its value, as in --input x=SHAPE.
Message give_missing_inputs(const std::vector<std::string>& options);
Message give_layers_or_model();
Message give_other_inputs();
Message give_shape_for_zero();
Message give_shapes_or_drop_batches();
Message give_shape_for_run(std::string_view input);
Message give_value(std::string_view input);
Message give_sweep();
Message give_whole_shapes();
Message keep_precision();
Message keep_precision_if_needed(std::string_view precision);
Message lay_on_model();
Message name_library_if_custom();
Message name_library_of_class();
Message name_library_for_shapes();
Message name_library_to_load_file();
Message name_the_trace();
Message add_capture();
Message use_as_capture();
Message open_comparison_alone();
Message open_profile_with_layers();
Message pass_as_data();
Message predict_instead();
Message quieten_machine();
Message save_an_analysis();
Message set_sizes();
Message shorten_warmup();
Message try_libtorch_of_cpu();
Message use_cpu();
Message use_fp32();
Message write_dimension(std::string_view name);
Message write_svg_or_close_modules();

}  // namespace layerheat::advice
