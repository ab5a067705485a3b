#include "app/cli/option_groups.h"

#include <cmath>

#include "app/cli/option_types.h"
#include "core/base/name_table.h"
#include "core/model/inputs/resize.h"
#include "core/model/inputs/shape_text.h"
#include "core/sources/files/numpy.h"

namespace layerheat::cli {
namespace {

std::int64_t token_count(const std::string& option, const std::string& text, int least) {
  if (const auto size = parse_size(text); size >= least && size <= longest_context) return *size;
  fail(Fault::usage,
       for_command_line("{} takes a whole number from {} to {}, such as 1500 or 128k, not '{}'.",
                        option_name(option), least, grouped(longest_context), printable(text)));
}

void read_data(const std::string& text, Arguments& arguments, InputOptions& inputs) {
  // The text is NAME=FILE, unless all of it is a file's name.
  const auto mark = std::filesystem::exists(text) ? std::string::npos : text.find('=');
  const std::string path = text.substr(mark + 1);
  auto arrays = read_arrays(path);
  if (!arrays) fail(arrays.error().fault, about(path, arrays.error().message));
  arguments.data_files.emplace_back(path);
  if (mark != std::string::npos && arrays->size() == 1) {
    arrays->front().name = text.substr(0, mark);
    arrays->front().optional = false;
  }
  std::ranges::move(*arrays, std::back_inserter(inputs.tensors));
}

/// Adds the options that set inputs. With the suffix -b, they set the second model's.
void add_size_options(CLI::App& command, Arguments& arguments, InputOptions& inputs,
                      const std::string& suffix) {
  const auto help = [&](const char* text) {
    return suffix.empty() ? text : "The same option, for model B only";
  };
  command.option_defaults()->group("Inputs");
  add(command, "--input" + suffix, "[NAME=]SHAPE[:TYPE]",
      help("A tensor input, such as 1x3x224x224; in order or by name"),
      [&](const std::string& text) {
        for (const std::string& item : split(text, ';'))
          inputs.tensors.push_back(or_fail(parse_input(item)));
        if (text.empty())
          fail(Fault::usage, for_command_line("{} is empty.", option_name("--input")),
               for_command_line("Write a shape as 1x3x224x224."));
      });
  add(command, "--dim" + suffix, "NAME=N", help("The size of a named dimension"),
      [&](const std::string& text) {
        const auto [name, size] = or_fail(parse_dim(text));
        inputs.dims[name] = size;
      });
  add(command, "--value" + suffix, "NAME=VALUE", help("A scalar or a short list, such as sr=16000"),
      [&](const std::string& text) {
        const auto [name, value] = or_fail(parse_assignment(text, "--value"));
        if (value.empty())
          fail(Fault::usage,
               for_command_line("{} has no value.", option_with("--value", printable(name) + '=')),
               for_command_line("Write it as {}=16000.", printable(name)));
        inputs.values[name] = value;
      });
  add(command, "--data" + suffix, "[NAME=]FILE", help("Real inputs, from a .npy or .npz file"),
      [&](const std::string& text) { read_data(text, arguments, inputs); });
}

void add_decoder_options(CLI::App& command, InputOptions& inputs, const std::string& suffix) {
  const auto help = [&](const char* text) {
    return suffix.empty() ? text : "The same option, for model B only";
  };
  const auto add_length = [&](const std::string& name, const char* text,
                              std::optional<std::int64_t>& length, int least) {
    return add(command, name, "N", help(text), [name, least, &length](const std::string& given) {
      length = token_count(name, given, least);
    });
  };
  const auto add_type = [&](const std::string& name, const std::string& names, const char* text,
                            std::optional<DType>& dtype) {
    add(command, name, names, help(text), [name, names, &dtype](const std::string& given) {
      dtype = parse_dtype(given);
      const auto choices = split(names, '|');
      if (!dtype || !std::ranges::contains(choices, dtype, parse_dtype))
        fail(Fault::usage,
             for_command_line("{} cannot be '{}'.", option_name(name), printable(given)),
             for_command_line("Use one of: {}.", join(choices, ", ")));
    });
  };
  command.option_defaults()->group("Language models");
  CLI::Option* prompt =
      add_length("--prompt" + suffix, "Count the prefill of N prompt tokens, with an empty cache",
                 inputs.phase.prompt, 1);
  CLI::Option* generate = add_length(
      "--generate" + suffix, "Each prompt is answered with N tokens: count their middle step",
      inputs.phase.generate, 1);
  add_length("--context" + suffix, "One step of decoding, with N tokens in the cache",
             inputs.phase.context, 0)
      ->excludes(prompt, generate);
  add_number(command, "--gpus" + suffix, help("Split each layer over N GPUs"), inputs.gpus, 1,
             most_gpus);
  command.add_flag("--eager" + suffix, inputs.eager,
                   help("Run as transformers does, and not as a server"));
  add_type("--weights" + suffix, "bf16|fp8|fp4|int8|int4|fp16|fp32",
           "Count the weights as if they had this type", inputs.weights);
  add_type("--cache" + suffix, "bf16|fp8|fp4|fp16|fp32",
           "Count the KV cache as if it had this type (default: 16 bits)", inputs.cache);
  TrainingOptions& training = inputs.training;
  add_choice<TrainingOptions::Method>(command, "--train" + suffix, "full|lora",
                                      help("Count a training step on --prompt tokens"),
                                      training.method);
  add_choice<TrainingOptions::Optimizer>(
      command, "--optimizer" + suffix, "adamw|adamw_fused|adam|adam_fused|sgd|sgd_momentum",
      help("The step's optimizer (default: adamw)"), training.optimizer);
  command.add_flag("--checkpointing" + suffix, training.checkpointing,
                   help("Compute each layer again for its backward pass"));
  add_number(command, "--lora-rank" + suffix, help("The rank of LoRA's matrices (default: 16)"),
             training.lora_rank, 1, 65'536);
}

void add_trace_options(CLI::App& command, TraceRequest& trace, const std::string& suffix) {
  const auto help = [&](const char* text) {
    return suffix.empty() ? text : "The same option, for model B";
  };
  const auto add_file = [&](const std::string& name, const char* text,
                            std::filesystem::path& path) {
    add(command, name, "FILE", help(text), [name, &path](const std::string& file) {
      if (file.empty())
        fail(Fault::usage, for_command_line("{} is empty.", option_name(name)),
             for_command_line("Name a file."));
      path = file;
    });
  };
  command.option_defaults()->group("Traces");
  add_file("--timings" + suffix, "Show a profiler trace's times on the model's graph",
           trace.timings);
  add_file("--layers" + suffix, "The file from trtexec --exportLayerInfo", trace.layers);
  add_file("--capture" + suffix, "A trace of the capture of the replayed CUDA graph",
           trace.capture);
  add_number(command, "--step" + suffix, help("One step of a trace (default: the median over all)"),
             trace.step, 0, std::numeric_limits<int>::max());
  add_number(command, "--rank" + suffix, help("One process or GPU of a trace that holds several"),
             trace.rank, 0, std::numeric_limits<int>::max());
}

/// Splits a list of GPUs at its commas. A file that exists keeps the commas in its path.
std::vector<std::string> gpu_names_in(const std::string& text) {
  const std::vector<std::string> pieces = split(text, ',');
  std::vector<std::string> names;
  for (auto first = pieces.begin(); first != pieces.end();) {
    auto end = pieces.end();
    const auto name = [&] { return std::string(trim(join({first, end}, ","))); };
    for (std::error_code ignored;
         end > first + 1 && !std::filesystem::is_regular_file(name(), ignored);)
      --end;
    names.push_back(name());
    first = end;
  }
  return names;
}

}  // namespace

void add_input_options(CLI::App& command, Arguments& arguments, bool for_two) {
  InputOptions& inputs = arguments.inputs;
  add_size_options(command, arguments, inputs, "");
  if (for_two) add_size_options(command, arguments, arguments.inputs_b, "-b");
  add(command, "--method", "NAME", "A TorchScript method other than forward",
      [&](const std::string& text) { inputs.method = text; });
  add(command, "--ops-library", "FILE", "A library of custom PyTorch operators",
      [&](const std::string& text) { inputs.ops_libraries.push_back(text); });
  command.add_flag("--learn-shapes", arguments.learn_shapes,
                   "Run the model once if shapes depend on data");
  command.add_flag("--as-original", arguments.as_original)->group("");
  if (command.get_option_no_throw("--batch") == nullptr)
    add_number(command, "--batch", "The batch size", inputs.phase.batch, 1, largest_batch);
  if (command.get_option_no_throw("--gpu") == nullptr)
    add(command, "--gpu", "NAME", "Say whether it fits this GPU's memory, as in h100",
        [&](const std::string& text) { arguments.gpu = or_fail(predict::gpu_called(text)); });
  add_decoder_options(command, inputs, "");
  if (for_two) add_decoder_options(command, arguments.inputs_b, "-b");
  add_trace_options(command, arguments.recorded, "");
  if (for_two) add_trace_options(command, arguments.recorded_b, "-b");
}

void add_site_options(CLI::App& command, Site& site) {
  add(command, "--host", "[USER@]HOST", "Run on this machine, through ssh",
      [&](const std::string& text) { site.host = or_fail(parse_host(text)); });
  add(command, "--launcher", "COMMAND",
      "Start the worker with this command, such as 'srun --gpus=1'",
      [&](const std::string& text) { site.launcher = or_fail(parse_launcher(text)); });
}

void add_seconds(CLI::App& command, const std::string& name, const char* help,
                 std::optional<double>& seconds) {
  add(command, name, "SECONDS", help, [name, &seconds](const std::string& text) {
    seconds = parse_real(replace_all(text, ",", "."));
    if (!(seconds > 0.0) || *seconds > 1e6)
      fail(Fault::usage, for_command_line("{} takes a positive number of seconds, not '{}'.",
                                          option_name(name), printable(text)));
  });
}

void add_running_options(CLI::App& command, Arguments& arguments) {
  RunSettings& running = arguments.plan.settings;
  command.option_defaults()->group("Running");
  add(command, "--device", "auto|cpu|cuda[:N]", "Where to measure (default: auto)",
      [&](const std::string& text) { running.device = or_fail(parse_device(text)); });
  add_number(command, "--warmup", "Runs before measuring (default: 5)", running.warmup, 0,
             most_runs);
  add(command, "--runs", "auto|N", "Measured runs (default: 100, fewer for a slow model)",
      [&](const std::string& text) {
        running.runs = text == "auto" ? std::nullopt
                                      : std::optional(whole_number("--runs", text, 1, most_runs));
      });
  add_seconds(command, "--time", "Measure for about this long instead", running.seconds);
  add_number(command, "--threads", "CPU threads (default: one per core)", running.threads, 1, 1024);
  add_choice<Optimize>(command, "--optimize", "none|basic|extended|all",
                       "ONNX Runtime's graph optimizations (default: all)", running.optimize);
  add_choice<Precision>(command, "--precision", "fp32|tf32|fp16|bf16|amp",
                        "Default: the file's own types; amp can only be predicted",
                        running.precision);
  command.add_flag("--channels-last", running.channels_last,
                   "Give PyTorch's weights and inputs that memory format");
  command.add_flag("--cudnn-benchmark", running.cudnn_benchmark,
                   "Let cuDNN try its algorithms, and take the fastest");
  command.add_flag("--deterministic", running.deterministic, "Use deterministic algorithms only");
  command.add_flag("--recalibrate", arguments.plan.recalibrate,
                   "Measure the device's peak FLOP/s and bandwidth again");
  add_site_options(command, arguments.plan.site);
}

void add_second_running_options(CLI::App& command, OwnSettings& own) {
  const char* help = "The same option, for model B only";
  add(command, "--device-b", "auto|cpu|cuda[:N]", help,
      [&](const std::string& text) { own.device = or_fail(parse_device(text)); });
  add_choice<Optimize>(command, "--optimize-b", "none|basic|extended|all", help, own.optimize);
  add_choice<Precision>(command, "--precision-b", "fp32|tf32|fp16|bf16|amp", help, own.precision);
  add_number(command, "--threads-b", help, own.threads, 1, 1024);
  command.add_flag("--channels-last-b", own.channels_last, help);
}

void add_predicted_gpu(CLI::App& command, Arguments& arguments, bool for_two) {
  command.option_defaults()->group("Predicting");
  add(command, "--predict", "GPU",
      for_two ? "Predict times on this GPU: for A, and for B if it has no other times"
              : "Use times predicted for this GPU",
      [&](const std::string& text) { arguments.predicted = {or_fail(predict::gpu_called(text))}; });
  if (for_two)
    add(command, "--predict-b", "GPU", "Predict B's times on this GPU",
        [&](const std::string& text) {
          arguments.predicted_b = or_fail(predict::gpu_called(text));
        });
}

void add_prediction_options(CLI::App& command, Arguments& arguments) {
  command.option_defaults()->group("Predicting");
  add(command, "--gpu", "NAME,NAME,…",
      "GPUs from --list, all of them, or JSON files that describe others",
      [&](const std::string& text) {
        if (lower(trim(text)) == "all") {
          arguments.predicted.append_range(predict::known_gpus());
          return;
        }
        for (const std::string& name : gpu_names_in(text))
          arguments.predicted.push_back(or_fail(predict::gpu_called(name)));
      });
  command.add_flag("--list", arguments.list_gpus, "List the GPUs, and what was measured on each");
  add_choice<Precision>(command, "--precision", "fp32|tf32|amp|fp16|bf16",
                        "amp is autocast to fp16 (default: the file's own types)",
                        arguments.plan.settings.precision);
}

void add_row_options(CLI::App& command, RowChoice& rows) {
  add(command, "--sort", "COLUMN[:asc|:desc]",
      "Sort the rows by a CSV column; numbers sort largest first", [&](const std::string& text) {
        if (trim(text).empty())
          fail(Fault::usage, for_command_line("{} is empty.", option_name("--sort")),
               for_command_line("Name a column, such as flops."));
        rows.sort = text;
      });
  add_number(command, "--top", "Only the first N rows; without --sort, the costliest", rows.top, 1,
             most_runs);
  add(command, "--depth", "N|all", "Only rows that lie at most N modules deep",
      [&](const std::string& text) {
        rows.depth = text == "all" ? most_runs : whole_number("--depth", text, 0, most_runs);
      });
}

void add_output_options(CLI::App& command, Arguments& arguments, bool with_html) {
  add_choice<OutputFormat>(command, "--format",
                           std::string("table|csv|json|markdown") + (with_html ? "|html" : ""),
                           "Default: table, or what the extension of -o says", arguments.format);
  command.add_option("-o,--output", arguments.output, "Write to this file")->type_name("FILE");
}

void add_tolerances(CLI::App& command, compare::Tolerance& tolerance) {
  const auto read = [](const char* name, const std::string& text) {
    const auto number = parse_real(replace_all(text, ",", "."));
    if (!(number >= 0.0) || !std::isfinite(*number))
      fail(Fault::usage, for_command_line("{} takes a number that is not negative, not '{}'.",
                                          option_name(name), printable(text)));
    return *number;
  };
  add(command, "--rtol", "R", "The relative tolerance (default: 1e-3, or wider below fp32)",
      [&tolerance, read](const std::string& text) {
        tolerance.rtol = read("--rtol", text);
        tolerance.is_given = true;
      });
  add(command, "--atol", "A", "The absolute tolerance (default: 1e-5 of the largest magnitude)",
      [&tolerance, read](const std::string& text) {
        tolerance.atol = read("--atol", text);
        tolerance.is_given = true;
      });
}

void add_view_options(CLI::App& command, ViewOptions& view) {
  command.option_defaults()->group("Picture");
  const std::string metrics =
      "params|weights|macs|flops|activations|latency|held|winnable|error|snr";
  add(command, "--metric", metrics,
      "What colours the graph (default: flops, or what differs most); error and snr need two "
      "models",
      [&view, metrics](const std::string& text) {
        view.error = magic_enum::enum_cast<ErrorMeasure>(lower(text));
        view.metric =
            view.error ? std::nullopt : std::optional(choice_of<Metric>("--metric", metrics, text));
      });
  command.add_flag("--shared-scale", view.shared_scale,
                   "Colour two models by their figures, not by the difference");
  add(command, "--depth", "N|all", "Levels of modules to open (default: those that hold the cost)",
      [&](const std::string& text) {
        view.depth = text == "all" ? most_runs : whole_number("--depth", text, 0, most_runs);
      });
  add_choice<Direction>(command, "--direction", "down|right",
                        "Which way the data flows (default: down)", view.direction);
  command.add_flag("--unfold", view.unfold, "Draw constants and shape arithmetic as nodes");
  command.add_flag("--log-scale", view.log_scale, "Colour on a logarithmic scale");
}

void add_sweep_options(CLI::App& command, Sweep& sweep) {
  command.option_defaults()->group("Sweeps");
  CLI::Option* batch =
      add(command, "--batch", "N,N,…", "Batch sizes to sweep; the first is timed per node",
          [&](const std::string& text) { sweep = or_fail(parse_sweep(text)); });
  add(command, "--sweep", "NAME=N,N,…",
      "Sweep a named dimension, or the length of the prompt or context",
      [&](const std::string& text) {
        const bool second = !sweep.sizes.empty();
        sweep = or_fail(parse_sweep(text));
        if (sweep.dimension.empty() || second)
          fail(Fault::usage,
               for_command_line("{} takes one dimension, with its name.", option_name("--sweep")),
               for_command_line("Write it as seq=128,512, or use {}.", option_name("--batch")));
      })
      ->excludes(batch);
}

}  // namespace layerheat::cli
