#include <CLI/CLI.hpp>
#include <cmath>

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "core/base/name_table.h"
#include "core/files/numpy.h"
#include "core/inputs/resize.h"
#include "core/inputs/shape_text.h"

namespace layerheat::cli {
namespace {

constexpr int most_runs = 1'000'000;

/// An option whose text goes through `take`, once for each time that it is given.
CLI::Option* add(CLI::App& command, const std::string& name, const std::string& value,
                 const std::string& help, const std::function<void(const std::string&)>& take) {
  const auto each = [take](const std::vector<std::string>& texts) {
    std::ranges::for_each(texts, take);
  };
  CLI::Option* option = command.add_option_function<std::vector<std::string>>(name, each, help);
  return option->type_name(value)->expected(1)->allow_extra_args(false)->multi_option_policy(
      CLI::MultiOptionPolicy::TakeAll);
}

/// `names` are those of enumerators.
template <class Enum>
Enum choice_of(const std::string& option, const std::string& names, const std::string& text) {
  const auto choices = split(names, '|');
  if (!std::ranges::contains(choices, lower(text)))
    fail(Fault::usage, for_command_line("{} cannot be '{}'.", option, printable(text)),
         for_command_line("Use one of: {}.", join(choices, ", ")));
  return magic_enum::enum_cast<Enum>(lower(text)).value();
}

template <class Enum, class Target>
void add_choice(CLI::App& command, const std::string& name, const std::string& names,
                const std::string& help, Target& target) {
  add(command, name, names, help, [name, names, &target](const std::string& text) {
    target = choice_of<Enum>(name, names, text);
  });
}

int whole_number(const std::string& option, const std::string& text, int least, int most) {
  const auto number = parse_integer(text);
  if (!number || *number < least || *number > most)
    fail(Fault::usage, for_command_line("{} takes a whole number from {} to {}, not '{}'.", option,
                                        least, grouped(most), printable(text)));
  return static_cast<int>(*number);
}

std::int64_t token_count(const std::string& option, const std::string& text, int least) {
  if (const auto size = parse_size(text); size >= least && size <= longest_context) return *size;
  return whole_number(option, text, least, longest_context);
}

template <class Target>
void add_number(CLI::App& command, const std::string& name, const std::string& help, Target& target,
                int least, int most) {
  add(command, name, "N", help,
      [=, &target](const std::string& text) { target = whole_number(name, text, least, most); });
}

void read_data(const std::string& text, Arguments& arguments, InputOptions& inputs) {
  // NAME=FILE, unless the whole is a file's name.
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

/// With the suffix -b they are the second model's, in place of those without.
void add_size_options(CLI::App& command, Arguments& arguments, InputOptions& inputs,
                      const std::string& suffix) {
  const auto help = [&](const char* text) {
    return suffix.empty() ? text : "The same, for the second model alone";
  };
  command.option_defaults()->group("Inputs");
  add(command, "--input" + suffix, "[NAME=]SHAPE[:TYPE]",
      help("A tensor input, such as 1x3x224x224; in order or by name"),
      [&](const std::string& text) {
        for (const std::string& item : split(text, ';'))
          inputs.tensors.push_back(or_fail(parse_input(item)));
        if (text.empty())
          fail(Fault::usage, for_command_line("--input is empty."),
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
          fail(Fault::usage, for_command_line("--value {}= has no value.", printable(name)),
               for_command_line("Write it as {}=16000.", printable(name)));
        inputs.values[name] = value;
      });
  add(command, "--data" + suffix, "[NAME=]FILE", help("Real inputs, from a .npy or .npz file"),
      [&](const std::string& text) { read_data(text, arguments, inputs); });
}

void add_decoder_options(CLI::App& command, InputOptions& inputs, const std::string& suffix) {
  const auto help = [&](const char* text) {
    return suffix.empty() ? text : "The same, for the second model alone";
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
        fail(Fault::usage, for_command_line("{} cannot be '{}'.", name, printable(given)),
             for_command_line("Use one of: {}.", join(choices, ", ")));
    });
  };
  command.option_defaults()->group("Language models");
  CLI::Option* prompt =
      add_length("--prompt" + suffix, "The pass over N new tokens, with an empty cache",
                 inputs.phase.prompt, 1);
  add_length("--context" + suffix, "One step of decoding, with N tokens in the cache",
             inputs.phase.context, 0)
      ->excludes(prompt);
  add_type("--weights" + suffix, "bf16|fp8|int8|int4|fp16|fp32",
           "Count the weights as if they had this type", inputs.weights);
  add_type("--cache" + suffix, "bf16|fp8|fp16|fp32", "The same for the cache (default: 16 bits)",
           inputs.cache);
}

void add_trace_options(CLI::App& command, TraceRequest& trace, const std::string& suffix) {
  const auto help = [&](const char* text) {
    return suffix.empty() ? text : "The same, for the second model";
  };
  const auto add_file = [&](const std::string& name, const char* text,
                            std::filesystem::path& path) {
    add(command, name, "FILE", help(text), [name, &path](const std::string& file) {
      if (file.empty())
        fail(Fault::usage, for_command_line("{} is empty.", name),
             for_command_line("Name a file."));
      path = file;
    });
  };
  command.option_defaults()->group("Traces");
  add_file("--timings" + suffix, "Lay a profiler's trace on the model's graph", trace.timings);
  add_file("--layers" + suffix, "trtexec's layer file, for its profile or its log", trace.layers);
  add_number(command, "--step" + suffix, help("One step of a trace (default: the median over all)"),
             trace.step, 0, std::numeric_limits<int>::max());
}

void add_input_options(CLI::App& command, Arguments& arguments, bool for_two = false) {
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
  add(command, "--launcher", "COMMAND", "Start the worker under this, as in 'srun --gpus=1'",
      [&](const std::string& text) { site.launcher = or_fail(parse_launcher(text)); });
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
  add(command, "--time", "SECONDS", "Measure for about this long instead",
      [&](const std::string& text) {
        running.seconds = parse_real(replace_all(text, ",", "."));
        if (!(running.seconds > 0.0) || *running.seconds > 1e6)
          fail(Fault::usage,
               for_command_line("--time takes a positive number of seconds, not '{}'.",
                                printable(text)));
      });
  add_number(command, "--threads", "CPU threads (default: one per core)", running.threads, 1, 1024);
  add_choice<Optimize>(command, "--optimize", "none|basic|extended|all",
                       "ONNX Runtime's graph optimizations (default: all)", running.optimize);
  add_choice<Precision>(command, "--precision", "fp32|tf32|fp16|bf16|amp",
                        "Default: the file's own types; amp can only be predicted",
                        running.precision);
  command.add_flag("--cudnn-benchmark", running.cudnn_benchmark,
                   "Let cuDNN try its algorithms, and take the fastest");
  command.add_flag("--deterministic", running.deterministic, "Use deterministic algorithms only");
  command.add_flag("--recalibrate", arguments.plan.recalibrate, "Measure the device's limits anew");
  add_site_options(command, arguments.plan.site);
}

void add_second_running_options(CLI::App& command, OwnSettings& own) {
  const char* help = "The same, for the second model alone";
  add(command, "--device-b", "auto|cpu|cuda[:N]", help,
      [&](const std::string& text) { own.device = or_fail(parse_device(text)); });
  add_choice<Optimize>(command, "--optimize-b", "none|basic|extended|all", help, own.optimize);
  add_choice<Precision>(command, "--precision-b", "fp32|tf32|fp16|bf16|amp", help, own.precision);
}

void add_predicted_gpu(CLI::App& command, Arguments& arguments, bool for_two = false) {
  command.option_defaults()->group("Predicting");
  add(command, "--predict", "GPU",
      for_two ? "Predict A's times on this GPU, and B's unless it has or gets its own"
              : "Take times that are predicted for this GPU",
      [&](const std::string& text) { arguments.predicted = {or_fail(predict::gpu_called(text))}; });
  if (for_two)
    add(command, "--predict-b", "GPU", "Predict B's times on this GPU",
        [&](const std::string& text) {
          arguments.predicted_b = or_fail(predict::gpu_called(text));
        });
}

void add_prediction_options(CLI::App& command, Arguments& arguments) {
  command.option_defaults()->group("Predicting");
  add(command, "--gpu", "NAME,NAME,…", "GPUs of --list, or JSON files that describe others",
      [&](const std::string& text) {
        for (const std::string& name : split(text, ','))
          arguments.predicted.push_back(or_fail(predict::gpu_called(std::string(trim(name)))));
      });
  command.add_flag("--list", arguments.list_gpus, "List the GPUs, and what was measured on each");
  add_choice<Precision>(command, "--precision", "fp32|tf32|amp|fp16|bf16",
                        "amp is autocast to fp16 (default: the file's own types)",
                        arguments.plan.settings.precision);
}

/// predict takes no model with --list, so the parser cannot require these.
void check_prediction(const Arguments& arguments) {
  if (arguments.command != Command::predict || arguments.list_gpus) return;
  if (arguments.models.empty() || arguments.predicted.empty())
    fail(Fault::usage, for_command_line("predict needs a model and a GPU."),
         for_command_line("Write it as 'layerheat predict MODEL --gpu h100'; 'layerheat predict "
                          "--list' has the GPUs."));
}

void add_row_options(CLI::App& command, RowChoice& rows) {
  add(command, "--sort", "COLUMN[:asc|:desc]",
      "Order the rows by a column of the CSV; figures, the largest first",
      [&](const std::string& text) {
        if (trim(text).empty())
          fail(Fault::usage, for_command_line("--sort is empty."),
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

void add_output_options(CLI::App& command, Arguments& arguments, bool with_html = true) {
  add_choice<OutputFormat>(command, "--format",
                           std::string("table|csv|json|markdown") + (with_html ? "|html" : ""),
                           "Default: table, or what the extension of -o says", arguments.format);
  command.add_option("-o,--output", arguments.output, "Write to this file")->type_name("FILE");
}

void add_tolerances(CLI::App& command, compare::Tolerance& tolerance) {
  const auto read = [](const char* name, const std::string& text) {
    const auto number = parse_real(replace_all(text, ",", "."));
    if (!(number >= 0.0) || !std::isfinite(*number))
      fail(Fault::usage, for_command_line("{} takes a number that is not negative, not '{}'.", name,
                                          printable(text)));
    return *number;
  };
  add(command, "--rtol", "R", "The relative tolerance (default: 1e-3)",
      [&tolerance, read](const std::string& text) { tolerance.rtol = read("--rtol", text); });
  add(command, "--atol", "A", "The absolute one (default: 1e-5 of the largest magnitude)",
      [&tolerance, read](const std::string& text) { tolerance.atol = read("--atol", text); });
}

void add_compare_options(CLI::App& command, Arguments& arguments) {
  command
      .add_option(
          "MODELS", arguments.models,
          "A and B: models, traces or saved analyses; one, to hold it against itself with options "
          "that end in -b")
      ->required()
      ->expected(1, 2)
      ->type_name("");
  command.option_defaults()->group("Report");
  command.add_flag("--profile", arguments.profile,
                   "Time the two in turns, and explain the difference");
  CLI::Option* outputs = command.add_flag("--outputs", arguments.outputs,
                                          "Run both on one input; exit 1 if their outputs differ");
  add_tolerances(command, arguments.tolerance);
  for (const char* name : {"--rtol", "--atol"}) command.get_option(name)->needs(outputs);
  add_choice<By>(command, "--by", "node|module|block|type|op",
                 "What a row is (default: node, a layer)", arguments.by);
  add_row_options(command, arguments.rows);
  add_output_options(command, arguments);
  command.add_option("--keep", arguments.keep)->group("");
  add_input_options(command, arguments, true);
  add_running_options(command, arguments);
  add_second_running_options(command, arguments.settings_b);
  add_predicted_gpu(command, arguments, true);
}

void add_check_options(CLI::App& command, Arguments& arguments) {
  command.add_option("MODEL", arguments.models, "A model, a trace or a saved analysis")
      ->required()
      ->expected(1)
      ->type_name("");
  command.option_defaults()->group("Budgets");
  add(command, "--max", "[MODULE:]FIGURE=LIMIT",
      "As in macs=4.2G, latency_us=+5% or layer1:params=1M",
      [&](const std::string& text) {
        arguments.budgets.push_back(or_fail(compare::parse_budget(text)));
      })
      ->required();
  command.add_option("--baseline", arguments.baseline, "What limits with a sign are relative to")
      ->type_name("MODEL");
  add_output_options(command, arguments, false);
  add_input_options(command, arguments);
  add_running_options(command, arguments);
  add_predicted_gpu(command, arguments);
}

void add_report_options(CLI::App& command, Arguments& arguments) {
  command
      .add_option(
          "MODEL", arguments.models,
          "ONNX, TorchScript, .pt2, GGUF or .layerheat files, language models' folders, or traces")
      ->required()
      ->type_name("");
  command.option_defaults()->group("Report");
  add_choice<By>(command, "--by", "node|module|block|type|op|tensor|model|time|batch",
                 "What a row is (default: node; model for several files)", arguments.by);
  add_row_options(command, arguments.rows);
  command.add_flag("--tensor-stats", arguments.tensor_stats,
                   "Statistics of each weight and activation");
  add_choice<Convention>(command, "--convention", "thop|fvcore|megengine",
                         "Also give the figure that this tool would print", arguments.convention);
  add_output_options(command, arguments);
  command.add_option("--save", arguments.save, "Also save the analysis, to open without the model")
      ->type_name("FILE.layerheat");
  command.add_option("--trace", arguments.trace, "Also write the timings as a trace, for Perfetto")
      ->type_name("FILE.json");
  add_input_options(command, arguments);
}

void add_tensorboard_options(CLI::App& command, Arguments& arguments) {
  command.add_option("MODEL", arguments.models, "A model, a trace or a saved analysis")
      ->required()
      ->expected(1)
      ->type_name("");
  command.option_defaults()->group("Report");
  command.add_option("--logdir", arguments.logdir, "The run's folder; it is made if need be")
      ->required()
      ->type_name("DIR");
  command.add_flag("--profile", arguments.profile, "Measure latency, and add it as run metadata");
  add_input_options(command, arguments);
  add_running_options(command, arguments);
  add_predicted_gpu(command, arguments);
}

/// A mistyped command would otherwise be taken for a model to open in the window.
void check_first_word(const std::string& word) {
  std::error_code ignored;
  if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
      one_of(word,
             "stats profile predict compare check render tensorboard doctor worker put "
             "without-rule ideal") ||
      std::filesystem::exists(word, ignored))
    return;
  fail(Fault::usage,
       for_command_line("'{}' is neither a command nor a file. The commands are stats, profile, "
                        "predict, compare, "
                        "check, render, tensorboard and doctor; see 'layerheat --help'.",
                        printable(word)));
}

void add_view_options(CLI::App& command, ViewOptions& view) {
  command.option_defaults()->group("Picture");
  const std::string metrics = "params|macs|flops|activations|latency|winnable|error|snr";
  add(command, "--metric", metrics,
      "What colours the graph (default: flops); error and snr are of two models",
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
  add(command, "--sweep", "NAME=N,N,…", "The same for a named dimension, or for prompt or context",
      [&](const std::string& text) {
        const bool second = !sweep.sizes.empty();
        sweep = or_fail(parse_sweep(text));
        if (sweep.dimension.empty() || second)
          fail(Fault::usage, for_command_line("--sweep takes one dimension, with its name."),
               for_command_line("Write it as seq=128,512, or use --batch."));
      })
      ->excludes(batch);
}

/// What only makes sense of two models, or of one.
void check_model_count(Arguments& arguments) {
  const TraceRequest& trace_b = arguments.recorded_b;
  const bool has_b = arguments.inputs_b.sets_sizes() || arguments.settings_b.any() ||
                     arguments.predicted_b || trace_b.step || !trace_b.timings.empty() ||
                     !trace_b.layers.empty();
  // One model's prediction against its own times.
  if (arguments.command == Command::compare && arguments.models.size() == 1 &&
      !arguments.predicted.empty()) {
    arguments.models.push_back(arguments.models[0]);
    if (trace_b.timings.empty()) arguments.recorded_b = arguments.recorded;
  }
  if (arguments.models.size() == 1 &&
      (arguments.command == Command::compare ? has_b
                                             : arguments.settings_b.any() || arguments.predicted_b))
    arguments.models.push_back(arguments.models[0]);
  // Two steps of the trace that is laid on one model.
  if (arguments.models.size() == 2 && arguments.models[0] == arguments.models[1] && trace_b.step &&
      trace_b.timings.empty())
    arguments.recorded_b.timings = arguments.recorded.timings;
  if (!arguments.recorded.timings.empty() && !arguments.plan.sweep.sizes.empty())
    fail(Fault::usage, for_command_line("A sweep measures, and --timings takes a trace's times."),
         for_command_line("Give one of them."));
  const bool two = arguments.models.size() == 2;
  if (!two && arguments.command == Command::compare)
    fail(Fault::usage, for_command_line("compare needs two models."),
         for_command_line("Give a second one, or an option that ends in -b."));
  if (!two && (arguments.view.error || arguments.view.shared_scale || has_b ||
               arguments.picture == Picture::waterfall))
    fail(Fault::usage,
         for_command_line("--metric error and snr, --shared-scale, --chart waterfall and the "
                          "options that end in -b need two models."),
         for_command_line("Give a second one, or leave them out."));
  if (two && arguments.command == Command::render &&
      ((arguments.picture != Picture::graph && arguments.picture != Picture::waterfall) ||
       !arguments.plan.sweep.sizes.empty()))
    fail(Fault::usage,
         for_command_line("Sweeps, and all charts but graph and waterfall, are of one model."),
         for_command_line("Give one at a time."));
}

void add_render_options(CLI::App& command, Arguments& arguments) {
  command
      .add_option("MODEL", arguments.models,
                  "A model, a trace or a saved analysis; two stand side by side")
      ->required()
      ->expected(1, 2)
      ->type_name("");
  add_view_options(command, arguments.view);
  command.add_option("-o,--output", arguments.output, "A .svg, .pdf, .png or .dot file")
      ->required()
      ->type_name("FILE");
  add_choice<Picture>(command, "--chart",
                      "graph|overview|flame|memory|roofline|batch|time|timeline|context|waterfall",
                      "What to draw (default: graph); all but the graph fit a slide",
                      arguments.picture);
  command.add_flag("--dark", arguments.dark, "Light on dark, for slides");
  add_sweep_options(command, arguments.plan.sweep);
  add_input_options(command, arguments, true);
  add_running_options(command, arguments);
  add_second_running_options(command, arguments.settings_b);
  add_predicted_gpu(command, arguments, true);
}

}  // namespace

std::expected<Arguments, int> parse_command_line(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app(
      "Counts, draws and times the layers of ONNX, TorchScript, .pt2 and language models.\nWith no "
      "command, "
      "it opens the window.",
      "layerheat");
  app.set_version_flag("--version", "LayerHeat " LAYERHEAT_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Exit status: 0 done; 1 over budget, or outputs differ; 2 wrong usage or a bad file; 3 could "
      "not run or decide.");
  app.get_formatter()->column_width(44);
  const auto command = [&](const char* name, Command which, const char* help) -> CLI::App& {
    return *app.add_subcommand(name, help)
                ->group("Commands")
                ->preparse_callback(
                    [&arguments, which](std::size_t) { arguments.command = which; });
  };
  add_report_options(command("stats", Command::stats, "Count params, MACs, FLOPs and activations"),
                     arguments);
  CLI::App& profile =
      command("profile", Command::profile, "Count, and measure each layer's latency");
  add_sweep_options(profile, arguments.plan.sweep);
  add_report_options(profile, arguments);
  add_running_options(profile, arguments);
  add_number(profile, "--frames-per-sample", "For frames per second (default: 1)",
             arguments.frames_per_sample, 1, most_runs);
  CLI::App& predict =
      command("predict", Command::predict, "Count, and predict each layer's latency on a GPU");
  add_prediction_options(predict, arguments);
  add_sweep_options(predict, arguments.plan.sweep);
  add_report_options(predict, arguments);
  predict.get_option("MODEL")->required(false);
  CLI::App& ideal = *command("ideal", Command::ideal, "").group("");
  ideal.add_option("MODEL", arguments.models)->required()->expected(1);
  add_prediction_options(ideal, arguments);
  add_render_options(
      command("render", Command::render, "Write the graph with its heatmap as a picture"),
      arguments);
  add_compare_options(command("compare", Command::compare,
                              "Match two models layer by layer, and show what differs"),
                      arguments);
  add_check_options(command("check", Command::check, "Hold a model against budgets, for CI"),
                    arguments);
  add_tensorboard_options(command("tensorboard", Command::tensorboard,
                                  "Write the graph and its counts for TensorBoard"),
                          arguments);
  CLI::App& doctor = command("doctor", Command::doctor,
                             "Show the runtimes and devices, and why a GPU is not usable");
  add_site_options(doctor, arguments.plan.site);
  add(doctor, "--format", "table|json", "Default: table", [&](const std::string& text) {
    if (!one_of(text, "table json"))
      fail(Fault::usage, for_command_line("--format cannot be '{}'.", printable(text)),
           for_command_line("Use table or json."));
    arguments.format = text == "json" ? OutputFormat::json : OutputFormat::table;
  });
  command("worker", Command::worker, "").group("")->add_option("--relay", arguments.relay_workers);
  CLI::App& put = *command("put", Command::put, "").group("");
  put.add_option("FILE", arguments.models)->required()->expected(1);
  put.add_option("-o", arguments.output)->required();
  command("without-rule", Command::without_rule, "")
      .group("")
      ->add_option("OPERATOR", arguments.operators);
  app.add_option("MODEL", arguments.models, "A model to open in the window, or two to compare")
      ->expected(0, 2)
      ->type_name("");
  add_input_options(app, arguments, true);
  add_view_options(app, arguments.view);
  add_predicted_gpu(app, arguments, true);

  try {
    if (argc > 1) check_first_word(argv[1]);
    app.parse(argc, argv);
    check_model_count(arguments);
    check_prediction(arguments);
    if (arguments.plan.settings.runs && arguments.plan.settings.seconds)
      fail(Fault::usage, for_command_line("--runs and --time both say how long to measure."),
           for_command_line("Give one of them."));
  } catch (const CLI::ParseError& problem) {
    if (problem.get_exit_code() == 0) return std::unexpected(app.exit(problem));
    const auto chosen = app.get_subcommands();
    const std::vector<std::string> unknown = app.remaining(true);
    std::string reason = unknown.empty() ? problem.what() : "There is no option " + unknown[0];
    if (!unknown.empty() && !unknown[0].starts_with('-')) reason = problem.what();
    if (reason.starts_with("MODEL: At most"))
      reason += ". An option takes one value: give it again for another";
    return std::unexpected(print_error(
        {Fault::usage, for_command_line("{}. See 'layerheat {}--help'.", printable(reason),
                                        chosen.empty() ? "" : chosen[0]->get_name() + " ")}));
  } catch (const Failure& failure) {
    return std::unexpected(print_error(failure.cause()));
  }
  return arguments;
}

}  // namespace layerheat::cli
