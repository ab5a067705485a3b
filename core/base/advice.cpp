#include "core/base/advice.h"

#include "core/base/text.h"

namespace layerheat {
namespace {

/// Python's keyword argument for a flag: --ops-library becomes ops_library=.
std::string keyword_for(std::string_view flag) {
  return replace_all(std::string(flag.substr(flag.starts_with("--") ? 2 : 0)), "-", "_") + '=';
}

Message flag_or_keyword(const std::string& flag, const std::string& keyword) {
  return {Message::Form::by_place, "", {verbatim(flag), verbatim(flag), verbatim(keyword)}};
}

}  // namespace

Message option_name(std::string_view flag) {
  return flag_or_keyword(std::string(flag), keyword_for(flag));
}

Message option_with(std::string_view flag, std::string_view value) {
  const bool is_number = value == "N" || parse_real(value);
  return flag_or_keyword(
      std::format("{} {}", flag, value),
      keyword_for(flag) + std::format("{0}{1}{0}", is_number ? "" : "\"", value));
}

Message option_on(std::string_view flag) {
  return flag_or_keyword(std::string(flag), keyword_for(flag) + "True");
}

}  // namespace layerheat

namespace layerheat::advice {

Message ask_for_fewer_runs() {
  return by_place(for_command_line("Ask for fewer runs with {}.", option_name("--runs")),
                  say("Ask for fewer runs under Profile Settings."));
}

Message check_cupti_or_use_cpu() {
  return by_place(for_command_line("Close other profilers, and check with 'layerheat doctor' that "
                                   "CUPTI matches the driver; or use {}.",
                                   option_with("--device", "cpu")),
                  say("Close other profilers, and check with 'layerheat doctor' that CUPTI matches "
                      "the driver; or choose CPU under Device."));
}

Message choose_file_inside() {
  return by_place(for_command_line("Choose a file inside it, or several, as in FOLDER/*.onnx."),
                  say("Choose a file inside it."));
}

Message choose_gpu() {
  return by_place(for_command_line("Name a GPU with {}.", option_name("--gpu")),
                  say("Choose a GPU under Device."));
}

Message choose_method(std::string_view methods) {
  return by_place(for_command_line("Choose one with {}: {}.", option_name("--method"), methods),
                  say("Start LayerHeat with --method and one of: {}.", methods));
}

Message choose_metric_or_give_shapes() {
  return by_place(for_command_line("Choose another metric with {}, or give the inputs' shapes.",
                                   option_name("--metric")),
                  say("Choose another metric under Colour by, or give the inputs' shapes."));
}

Message choose_phase() {
  return by_place(for_command_line("Choose prefill with {}, or decoding with {}.",
                                   option_with("--prompt", "N"), option_with("--context", "N")),
                  say("Choose Prompt or Decoding, and the tokens, in the toolbar."));
}

Message choose_rank() {
  return by_place(for_command_line("Choose another rank with {}.", option_with("--rank", "N")),
                  say("Choose another rank with Model > Choose a Rank."));
}

Message choose_step() {
  return by_place(for_command_line("Choose a single step with {}.", option_with("--step", "N")),
                  say("Choose a single step with Model > Choose a Step."));
}

Message give_layers_or_model() {
  return by_place(
      for_command_line("Add the layer file with {}, or give the ONNX model and this file as {}.",
                       option_name("--layers"), option_name("--timings")),
      say("Drop the layer file here, or open the ONNX model and drop this file onto it."));
}

Message lay_on_model() {
  return by_place(
      for_command_line("Give the ONNX model, and this file as {}.", option_name("--timings")),
      say("Open the ONNX model, and drop this file onto it."));
}

Message name_the_trace() {
  return by_place(
      for_command_line("Name a trace with {}, or leave {} and {} out.", option_name("--timings"),
                       option_name("--step"), option_name("--layers")),
      say("Drop the trace onto the model first."));
}

Message add_capture() {
  return by_place(
      for_command_line("A trace of the graph's capture, given with {}, adds the shapes.",
                       option_name("--capture")),
      say("Drop a trace of the graph's capture here to add the shapes."));
}

Message use_as_capture() {
  return by_place(for_command_line("This trace captures a CUDA graph. Open a trace of its replay, "
                                   "and give this file with {}.",
                                   option_name("--capture")),
                  say("This trace captures a CUDA graph. Open a trace of its replay, and drop this "
                      "file onto it."));
}

Message open_comparison_alone() {
  return {Message::Form::by_place,
          "",
          {verbatim("Open it alone, with 'layerheat compare FILE'."), say("Open it alone."),
           verbatim("Open it alone, with layerheat.compare(path).")}};
}

Message open_profile_with_layers() {
  return by_place(for_command_line("Give the file of --exportProfile, and this one as {}.",
                                   option_name("--layers")),
                  say("Open the file of --exportProfile, and drop this one onto it."));
}

Message close_modules() {
  return by_place(for_command_line("Close some groups, or lower {}.", option_name("--depth")),
                  say("Close some modules."));
}

Message convert_or_keep_precision() {
  return by_place(for_command_line("Export or convert it in that precision, or leave {} out.",
                                   option_name("--precision")),
                  say("Export or convert the model in that precision, or choose \"As in the file\" "
                      "under Profile Settings."));
}

Message drop_batches() {
  return by_place(
      for_command_line("Leave {} and {} out.", option_name("--batch"), option_name("--sweep")),
      say("Clear the sweep under Profile Settings."));
}

Message drop_method() {
  return by_place(for_command_line("Leave {} out.", option_name("--method")),
                  say("Start LayerHeat without --method."));
}

Message export_dynamic_or_drop_batches() {
  return by_place(
      for_command_line("Export the model with that axis dynamic, or leave {} out.",
                       option_name("--batch")),
      say("Export the model with that axis dynamic, or clear the sweep under Profile Settings."));
}

Message give_shape_missing_in_file(std::string_view input) {
  return by_place(for_command_line("Give one, as in {}.",
                                   option_with("--input", std::format("{}=1x3x224x224", input))),
                  say("Type one under Inputs, as in {}=1x3x224x224.", input));
}

Message give_data() {
  return by_place(for_command_line("Give real inputs with {}.", option_name("--data")),
                  say("Start LayerHeat with --data to give real inputs."));
}

Message give_data_if_needed() {
  return by_place(
      for_command_line("If it needs real inputs, give them with {}.", option_name("--data")),
      say("If it needs real inputs, start LayerHeat with --data."));
}

Message give_data_or_values() {
  return by_place(for_command_line("Give real inputs with {} or {}.", option_name("--data"),
                                   option_name("--value")),
                  say("Type real values under Inputs, or start LayerHeat with --data."));
}

Message give_deciding_value(std::string_view inputs, std::string_view first) {
  return by_place(for_command_line("If it depends on {}, give that with {}.", inputs,
                                   option_with("--value", std::format("{}=NUMBER", first))),
                  say("If it depends on {}, type {}=NUMBER under Inputs.", inputs, first));
}

Message give_missing_inputs(const std::vector<std::string>& options) {
  std::vector<std::string> typed;
  std::vector<Message> given;
  for (const std::string& option : options) {
    typed.push_back(option.substr(option.find(' ') + 1));
    given.push_back(option_with(option.substr(0, option.find(' ')), typed.back()));
  }
  return by_place(for_command_line("Give {} (a shape is written 1x3x224x224).", joined(given)),
                  say("Type {} under Inputs (a shape is written 1x3x224x224).", join(typed, "; ")));
}

Message give_other_inputs() {
  return by_place(
      for_command_line("If it needs other inputs, give them with {}, {} or {}.",
                       option_name("--input"), option_name("--value"), option_name("--data")),
      say("If it needs other inputs, type them under Inputs, or start LayerHeat with --data."));
}

Message give_shape_for_zero() {
  return by_place(for_command_line("If its 0 stands for any size, give the shape with {}.",
                                   option_name("--input")),
                  say("If its 0 stands for any size, type the shape under Inputs."));
}

Message give_shapes_or_drop_batches() {
  return by_place(for_command_line("Give its shapes with {}, or leave {} out.",
                                   option_name("--input"), option_name("--batch")),
                  say("Type its shapes under Inputs, or clear the sweep under Profile Settings."));
}

Message give_shape_for_run(std::string_view input) {
  return by_place(for_command_line("Give it, as in {}.",
                                   option_with("--input", std::format("{}=1x3x224x224", input))),
                  say("Type it under Inputs, as in {}=1x3x224x224.", input));
}

Message give_value(std::string_view input) {
  return by_place(
      for_command_line("Give it with {}.", option_with("--value", std::format("{}=…", input))),
      say("Type {}=… under Inputs.", input));
}

Message give_sweep() {
  return by_place(for_command_line("Give {}, or {}.", option_with("--batch", "1,8,32"),
                                   option_with("--sweep", "NAME=128,512")),
                  say("Profile with several batch sizes, such as 1, 8, 32, or sizes of a named "
                      "dimension, such as seq=128, 512."));
}

Message give_whole_shapes() {
  return by_place(for_command_line("Give whole shapes with {}.", option_name("--input")),
                  say("Type whole shapes under Inputs."));
}

Message keep_precision() {
  return by_place(for_command_line("Leave {} out.", option_name("--precision")),
                  say("Set the precision to \"As in the file\" under Profile Settings."));
}

Message keep_precision_if_needed(std::string_view precision) {
  return by_place(for_command_line("If the model cannot run in {}, leave {} out.", precision,
                                   option_name("--precision")),
                  say("If the model cannot run in {}, set the precision to \"As in the file\" "
                      "under Profile Settings.",
                      precision));
}

Message name_library_if_custom() {
  return by_place(
      for_command_line("If it is a custom operator, name its library with {}.",
                       option_name("--ops-library")),
      say("If it is a custom operator, start LayerHeat with --ops-library and its library."));
}

Message name_library_of_class() {
  return by_place(
      for_command_line("Name the library that holds it with {}.", option_name("--ops-library")),
      say("Start LayerHeat with --ops-library and the library that holds it."));
}

Message name_library_for_shapes() {
  return by_place(for_command_line("Name its library with {}.", option_name("--ops-library")),
                  say("Start LayerHeat with --ops-library and its library."));
}

Message name_library_to_load_file() {
  return by_place(
      for_command_line("Name the library that holds them with {}.", option_name("--ops-library")),
      say("Start LayerHeat with --ops-library and the library that holds them."));
}

Message pass_as_data() {
  return by_place(for_command_line("Pass it with {}, beside a model.", option_name("--data")),
                  say("Start LayerHeat with a model, and pass it with --data."));
}

Message predict_instead() {
  return by_place(for_command_line("'layerheat predict' gives its times on a GPU."),
                  say("Or choose a GPU under Device, to predict its times."));
}

Message quieten_machine() {
  return by_place(for_command_line("Close other programs, or ask for more runs."),
                  say("Close other programs."));
}

Message save_an_analysis() {
  return by_place(for_command_line("Write one with {}.", option_with("--save", "FILE.layerheat")),
                  say("Write one with File > Save Analysis."));
}

Message set_sizes() {
  return by_place(
      for_command_line("Set sizes with {} or {}.", option_name("--input"), option_name("--dim")),
      say("Set sizes under Inputs."));
}

Message shorten_warmup() {
  return by_place(for_command_line("Use a smaller {}, or smaller inputs.", option_name("--warmup")),
                  say("Shorten the warm-up under Profile Settings, or use smaller inputs."));
}

Message try_libtorch_of_cpu() {
  return by_place(for_command_line("With {}, a different LibTorch is used, which may be newer.",
                                   option_with("--device", "cpu")),
                  say("With CPU under Device, a different LibTorch is used, which may be newer."));
}

Message use_cpu() {
  return by_place(for_command_line("To measure here, use {}.", option_with("--device", "cpu")),
                  say("To measure here, choose CPU under Device."));
}

Message use_fp32() {
  return by_place(for_command_line("Leave {} out, or use fp32.", option_name("--precision")),
                  say("Under Profile Settings, set the precision to fp32 or \"As in the file\"."));
}

Message write_dimension(std::string_view name) {
  return by_place(
      for_command_line("Write it as {}.", option_with("--dim", std::format("{}=8", name))),
      say("Write it as {}=8.", name));
}

Message write_svg_or_close_modules() {
  return by_place(for_command_line("Write it as .svg, or lower {}.", option_name("--depth")),
                  say("Write it as .svg, or close some modules."));
}

}  // namespace layerheat::advice
