// The commands, and the combinations of options that they refuse.
#include "app/cli/console.h"
#include "app/cli/option_groups.h"
#include "app/cli/option_types.h"
#include "app/cli/python_request.h"
#include "core/base/name_table.h"
#include "core/output/saved_comparison/saved_comparison.h"

namespace layerheat::cli {
namespace {

void add_compare_options(CLI::App& command, Arguments& arguments) {
  command
      .add_option("MODELS", arguments.models,
                  "A and B: models, traces or saved analyses. Give one only for a saved "
                  "comparison, or with options that end in -b")
      ->required()
      ->expected(1, 2)
      ->type_name("");
  command.option_defaults()->group("Report");
  command.add_flag("--profile", arguments.profile,
                   "Time both models alternately, and explain the difference");
  CLI::Option* outputs = command.add_flag("--outputs", arguments.outputs,
                                          "Run both on one input; exit 1 if their outputs differ");
  add_tolerances(command, arguments.tolerance);
  for (const char* name : {"--rtol", "--atol"}) command.get_option(name)->needs(outputs);
  add(command, "--names", "A,B", "Names for the two sides, as in eager,compiled",
      [&](const std::string& text) {
        const std::vector<std::string> names = split(text, ',');
        if (names.size() != 2 || trim(names[0]).empty() || trim(names[1]).empty())
          fail(Fault::usage,
               for_command_line("{} takes two names, and neither may hold a comma.",
                                option_name("--names")),
               for_command_line("Give one for A and one for B."));
        arguments.names = {printable(trim(names[0])), printable(trim(names[1]))};
      });
  command.add_flag("--took-turns", arguments.took_turns)->group("");
  add_choice<By>(command, "--by", "node|module|block|type|op",
                 "One row for each of these (default: node, that is, a layer)", arguments.by);
  add_row_options(command, arguments.rows);
  add_output_options(command, arguments);
  command
      .add_option("--save", arguments.save, "Also save the comparison, to open without the models")
      ->type_name("FILE.layerheat");
  add_input_options(command, arguments, true);
  add_running_options(command, arguments);
  add_second_running_options(command, arguments.settings_b);
  add_predicted_gpu(command, arguments, true);
}

void add_tune_options(CLI::App& command, Arguments& arguments) {
  command
      .add_option("MODEL", arguments.models,
                  "An ONNX, TorchScript or .pt2 file, or the folder of a saved tuning")
      ->required()
      ->expected(1)
      ->type_name("");
  command.option_defaults()->group("Tuning");
  add_seconds(command, "--budget", "Stop after this long (default: 600)", arguments.budget_seconds);
  add_tolerances(command, arguments.tolerance);
  add_output_options(command, arguments, false);
  command.add_option("--save", arguments.save, "Also save each variant there, as a comparison")
      ->type_name("FOLDER");
  add_input_options(command, arguments);
  add_running_options(command, arguments);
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
  command
      .add_option("--baseline", arguments.baseline, "The baseline for relative limits, such as +5%")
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
                 "One row for each of these (default: node; model for several files)",
                 arguments.by);
  add_row_options(command, arguments.rows);
  command.add_flag("--tensor-stats", arguments.tensor_stats,
                   "Statistics of each weight and activation");
  add_choice<Convention>(command, "--convention", "thop|fvcore|megengine",
                         "Also show the count that this other tool would report",
                         arguments.convention);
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
  command.add_option("--logdir", arguments.logdir, "TensorBoard's log folder; created if missing")
      ->required()
      ->type_name("DIR");
  command.add_flag("--profile", arguments.profile, "Measure latency, and add it as run metadata");
  add_input_options(command, arguments);
  add_running_options(command, arguments);
  add_predicted_gpu(command, arguments);
}

void add_inspect_options(CLI::App& command, Arguments& arguments) {
  command.add_option("MODEL", arguments.models, "A model, or a language model's folder")
      ->required()
      ->expected(1)
      ->type_name("");
  command.option_defaults()->group("Subject");
  CLI::Option* weight =
      command
          .add_option("--weight", arguments.weight,
                      "A weight's range and histogram; '--by tensor' of stats lists them")
          ->type_name("NAME");
  command
      .add_flag("--stored", arguments.stored_values,
                "A quantized weight's stored numbers, not its real values")
      ->needs(weight);
  command.add_option("-o,--output", arguments.output, "Write the weight's values to this file")
      ->type_name("FILE.npy")
      ->needs(weight);
  command.add_option("--node", arguments.node, "The documentation of this node's operator")
      ->type_name("NAME")
      ->excludes(weight);
  add_input_options(command, arguments);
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
  add_choice<Picture>(
      command, "--chart",
      "graph|slide|overview|flame|memory|roofline|batch|time|timeline|context|waterfall",
      "What to draw (default: graph); all but the graph fit a slide", arguments.picture);
  command.add_flag("--dark", arguments.dark, "Light on dark, for slides");
  add_sweep_options(command, arguments.plan.sweep);
  add_input_options(command, arguments, true);
  add_running_options(command, arguments);
  add_second_running_options(command, arguments.settings_b);
  add_predicted_gpu(command, arguments, true);
}

void add_profile_options(CLI::App& command, Arguments& arguments) {
  add_sweep_options(command, arguments.plan.sweep);
  add_report_options(command, arguments);
  add_running_options(command, arguments);
  add_number(command, "--frames-per-sample", "For frames per second (default: 1)",
             arguments.frames_per_sample, 1, most_runs);
}

void add_predict_options(CLI::App& command, Arguments& arguments) {
  add_prediction_options(command, arguments);
  add_sweep_options(command, arguments.plan.sweep);
  add_report_options(command, arguments);
  command.get_option("MODEL")->required(false);
}

void add_doctor_options(CLI::App& command, Arguments& arguments) {
  add_site_options(command, arguments.plan.site);
  add(command, "--format", "table|json", "Default: table", [&](const std::string& text) {
    if (!one_of(text, "table json"))
      fail(Fault::usage, for_command_line("--format cannot be '{}'.", printable(text)),
           for_command_line("Use table or json."));
    arguments.format = text == "json" ? OutputFormat::json : OutputFormat::table;
  });
}

struct CommandRow {
  std::string_view name;
  Command which;
  const char* help;  ///< Is empty for a hidden command.
  void (*add_options)(CLI::App&, Arguments&);
};

constexpr auto commands = std::to_array<CommandRow>({
    {"stats", Command::stats, "Count params, MACs, FLOPs and activations", add_report_options},
    {"profile", Command::profile, "Count, and measure each layer's latency", add_profile_options},
    {"predict", Command::predict, "Count, and predict each layer's latency on a GPU",
     add_predict_options},
    {"render", Command::render, "Write the graph with its heatmap as a picture",
     add_render_options},
    {"inspect", Command::inspect,
     "Show a file's metadata, a weight's values or an operator's schema", add_inspect_options},
    {"compare", Command::compare, "Match two models layer by layer, and show what differs",
     add_compare_options},
    {"tune", Command::tune, "Try faster ways to run a model, and give the best that agrees",
     add_tune_options},
    {"check", Command::check, "Check a model against budgets, for CI", add_check_options},
    {"tensorboard", Command::tensorboard, "Write the graph and its counts for TensorBoard",
     add_tensorboard_options},
    {"doctor", Command::doctor, "Show the runtimes and devices, and why a GPU is not usable",
     add_doctor_options},
    {"ideal", Command::ideal, "",
     [](CLI::App& command, Arguments& arguments) {
       command.add_option("MODEL", arguments.models)->required()->expected(1);
       add_prediction_options(command, arguments);
     }},
    {"worker", Command::worker, "",
     [](CLI::App& command, Arguments& arguments) {
       command.add_option("--relay", arguments.relay_workers);
     }},
    {"put", Command::put, "",
     [](CLI::App& command, Arguments& arguments) {
       command.add_option("FILE", arguments.models)->required()->expected(1);
       command.add_option("--output", arguments.output)->required();
     }},
    {"without-rule", Command::without_rule, "",
     [](CLI::App& command, Arguments& arguments) {
       command.add_option("--operators", arguments.operators);
       command.add_option("--output", arguments.output);
     }},
});

/// A mistyped command would otherwise be taken for a model to open in the window.
void check_first_word(const std::string& word) {
  std::error_code ignored;
  if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
      std::ranges::contains(commands, word, &CommandRow::name) ||
      std::filesystem::exists(word, ignored))
    return;
  fail(Fault::usage,
       for_command_line("'{}' is neither a command nor a file. The commands are stats, profile, "
                        "predict, compare, tune, "
                        "check, render, inspect, tensorboard and doctor; see 'layerheat --help'.",
                        printable(word)));
}

/// Takes one model twice where it is compared with itself. Then refuses the options that need two
/// models where there is one, and the reverse.
void check_model_count(Arguments& arguments) {
  const TraceRequest& trace_b = arguments.recorded_b;
  const bool has_b = arguments.inputs_b.sets_sizes() || arguments.settings_b.any() ||
                     arguments.predicted_b || trace_b.step || trace_b.rank ||
                     !trace_b.timings.empty() || !trace_b.layers.empty() ||
                     !trace_b.capture.empty();
  // One model's prediction is compared with its own times.
  if (arguments.command == Command::compare && arguments.models.size() == 1 &&
      !arguments.predicted.empty()) {
    arguments.models.push_back(arguments.models[0]);
    if (trace_b.timings.empty()) arguments.recorded_b = arguments.recorded;
  }
  if (arguments.models.size() == 1 &&
      (arguments.command == Command::compare ? has_b
                                             : arguments.settings_b.any() || arguments.predicted_b))
    arguments.models.push_back(arguments.models[0]);
  // Two steps or ranks of one trace are compared, each laid on the same model.
  if (arguments.models.size() == 2 && arguments.models[0] == arguments.models[1] &&
      (trace_b.step || trace_b.rank) && trace_b.timings.empty())
    arguments.recorded_b.timings = arguments.recorded.timings;
  // Where render cannot sweep, one batch size is just a size.
  if (Sweep& sweep = arguments.plan.sweep;
      arguments.command == Command::render && sweep.dimension.empty() && sweep.sizes.size() == 1 &&
      (arguments.models.size() == 2 || !arguments.recorded.timings.empty()))
    arguments.inputs.phase.batch = std::exchange(sweep, {}).sizes[0];
  if (!arguments.recorded.timings.empty() && !arguments.plan.sweep.sizes.empty())
    fail(Fault::usage,
         for_command_line("A sweep runs the model, so it cannot be combined with {}.",
                          option_name("--timings")),
         for_command_line("Give one of them."));
  arguments.saved_comparison =
      (arguments.command == Command::compare || arguments.command == Command::render ||
       arguments.command == Command::window) &&
      arguments.models.size() == 1 && !has_b && is_saved_comparison(arguments.models[0]);
  const bool two = arguments.is_pair();
  if (!two && arguments.command == Command::compare)
    fail(Fault::usage, for_command_line("compare needs two models."),
         for_command_line("Give a second one, a saved comparison, or an option that ends in -b."));
  if (!two && (arguments.view.error || arguments.view.shared_scale || has_b ||
               arguments.picture == Picture::waterfall))
    fail(Fault::usage,
         for_command_line("{} and snr, {}, {} and the options that end in -b need two models.",
                          option_with("--metric", "error"), option_name("--shared-scale"),
                          option_with("--chart", "waterfall")),
         for_command_line("Give a second one, or leave them out."));
  if (two && arguments.command == Command::render &&
      ((arguments.picture > Picture::slide && arguments.picture != Picture::waterfall) ||
       !arguments.plan.sweep.sizes.empty()))
    fail(Fault::usage,
         for_command_line(
             "Sweeps, and all charts except graph, slide and waterfall, take a single model."),
         for_command_line("Give one at a time."));
}

/// predict takes no model with --list, so the parser cannot require the model and the GPU.
void check_prediction(const Arguments& arguments) {
  if (arguments.command != Command::predict || arguments.list_gpus) return;
  if (arguments.models.empty() || arguments.predicted.empty())
    fail(Fault::usage, for_command_line("predict needs a model and a GPU."),
         for_command_line("Write it as 'layerheat predict MODEL --gpu h100'; 'layerheat predict "
                          "--list' has the GPUs."));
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
  const bool is_request = argc == 2 && std::string_view(argv[1]) == "request";
  const std::span words(argv, static_cast<std::size_t>(argc));
  for (const auto& [name, which, help, add_options] : commands) {
    CLI::App& command = *app.add_subcommand(std::string(name), help);
    command.group(*help != '\0' ? "Commands" : "");
    command.preparse_callback([&arguments, which](std::size_t) { arguments.command = which; });
    // Adding every command's options would take as long as counting a model.
    if (is_request || std::ranges::contains(words, name)) add_options(command, arguments);
  }
  app.add_option("MODEL", arguments.models,
                 "A model or a saved comparison to open in the window, or two models to compare")
      ->expected(0, 2)
      ->type_name("");
  add_input_options(app, arguments, true);
  add_view_options(app, arguments.view);
  add_predicted_gpu(app, arguments, true);

  try {
    if (is_request) {
      reply_in_json();
      parse_request(app, arguments);
    } else {
      if (argc > 1) check_first_word(argv[1]);
      app.parse(argc, argv);
    }
    check_model_count(arguments);
    check_prediction(arguments);
    if (arguments.plan.settings.runs && arguments.plan.settings.seconds)
      fail(Fault::usage,
           for_command_line("{} and {} both say how long to measure.", option_name("--runs"),
                            option_name("--time")),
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
