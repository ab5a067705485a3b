#include "views/docks/inspector.h"

#include <QScrollBar>
#include <QTextBrowser>

#include "core/base/text.h"
#include "core/insight/findings/timing_tables.h"
#include "core/insight/fit/fit.h"
#include "core/model/costs/rules.h"
#include "views/docks/sheet.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

void add_counts(Sheet& sheet, const Analysis& analysis, std::span<const NodeId> nodes) {
  for (const Metric metric : {Metric::params, Metric::macs, Metric::flops, Metric::activations})
    sheet.row(Heatmap::title_of(metric),
              sheet.with_share(measure(analysis, metric, nodes), metric, Unit::plain));
}

/// What the item's box shows, where that is more than its own figure.
void add_copies(Sheet& sheet, const Heatmap& heatmap, ItemId item) {
  if (heatmap.copies(item) < 2 || heatmap.is_closed_stack(item) || heatmap.stale()) return;
  const Metric metric = heatmap.metric();
  sheet.row(Inspector::tr("In all %1 blocks").arg(heatmap.copies(item)),
            Heatmap::title_of(metric) + ' ' +
                sheet.with_share(heatmap.value(item).cell(), metric, unit_of(metric)));
}

/// A node's box has its backward work too.
void add_training(Sheet& sheet, const Analysis& analysis, NodeId id, const Outline& outline) {
  const Node& node = analysis.graph.nodes[id];
  if (node.forward) sheet.row(Inspector::tr("Backward work of"), sheet.link(node.forward));
  const Metric metric = analysis.profile() ? Metric::latency : Metric::flops;
  QStringList lines;
  for (const NodeId other : outline.items[outline.item_of[id]].folded) {
    if (analysis.graph.nodes[other].forward == id &&
        writes_memory(analysis.graph.nodes[other].kind()))
      lines << sheet.link(other) + "&nbsp; " +
                   sheet.with_share(measure(analysis, metric, other), metric, unit_of(metric));
  }
  sheet.row(Inspector::tr("Backward"), lines);
  if (node.saved_bytes != 0)
    sheet.row(Inspector::tr("Saved for backward"), cell_text(node.saved_bytes, Unit::bytes));
}

QString spread_text(const Spread& spread) {
  return Inspector::tr("%1 to %2 in nine runs of ten")
      .arg(cell_text(spread.p5, Unit::time), cell_text(spread.p95, Unit::time));
}

void add_node_timing(Sheet& sheet, const Analysis& analysis, NodeId id) {
  const NodeTiming& own = analysis.profile()->nodes[id];
  const Recording& recording = analysis.profile()->recording;
  if (own.unknown) {
    sheet.row(Inspector::tr("Latency"), Inspector::tr("unknown, since its cost is"));
    return;
  }
  if (!own.latency) {
    const QString untimed =
        recording.from_trace()
            ? Inspector::tr("the trace has no time for it")
            : Inspector::tr("not run: the runtime removed it, or computed it in advance");
    sheet.row(Inspector::tr("Latency"),
              own.fused_into ? Inspector::tr("fused by the runtime, and timed with %1")
                                   .arg(sheet.link(own.fused_into))
                             : untimed);
    return;
  }
  sheet.row(Inspector::tr("Latency"),
            sheet.on_device(sheet.with_share(own.latency->median, Metric::latency, Unit::time)));
  if (analysis.stale) return;
  const TimedNodes& timed = *analysis.profile()->timed(id);
  if (timed.time.size() > 1) sheet.row(Inspector::tr("Spread"), spread_text(*own.latency));
  QStringList working;
  for (const Term& part : timed.terms) working << for_window(part.words()).toHtmlEscaped();
  sheet.row(Inspector::tr("Working"), working);
  if (timed.fell_back)
    sheet.row(Inspector::tr("Device"), Inspector::tr("the runtime left it on the CPU"));
  if (analysis.graph.nodes[id].operation.copies && own.work.bytes)
    sheet.row(Inspector::tr("Copying"),
              Inspector::tr("reads and writes %1").arg(cell_text(own.work.bytes, Unit::bytes)));
  QStringList rates;
  if (const auto rate = own.per_second(&Work::flops)) rates << cell_text(rate, Unit::flops_rate);
  if (const auto rate = own.per_second(&Work::bytes)) rates << cell_text(rate, Unit::bytes_rate);
  if (!recording.predicted()) sheet.row(Inspector::tr("Achieved"), rates.join(", "));
  if (own.arithmetic && (analysis.counts.nodes[id].macs.value > 0 || recording.origin.layers_us))
    sheet.row(Inspector::tr("Arithmetic"), qt(name_of(*own.arithmetic)));
  if (const auto& roofline = own.roofline)
    sheet.row(Inspector::tr("Bound by"),
              Inspector::tr("%1: at %2 of that limit, with %3 to win")
                  .arg(term(name_of(roofline->bound)), cell_text(roofline->efficiency, Unit::share),
                       cell_text(roofline->winnable_us, Unit::time)));
  QStringList members;
  for (const NodeId other : timed.members) {
    if (other != id) members << sheet.link(other);
  }
  if (!own.fused_as.empty()) sheet.row(Inspector::tr("Ran as"), escaped(own.fused_as));
  sheet.row(Inspector::tr("Fused with"), members);
  QStringList kernels;
  for (const std::string& kernel : timed.kernels) kernels << escaped(kernel);
  sheet.row(recording.origin.layers_us ? Inspector::tr("Tactic") : Inspector::tr("Kernels"),
            kernels);
}

void add_model_timing(Sheet& sheet, const Analysis& analysis) {
  const Timings& profile = *analysis.profile();
  sheet.row(Inspector::tr("Latency"),
            sheet.on_device(cell_text(latency_cell(profile), Unit::time)));
  if (analysis.stale) return;
  const Environment& environment = profile.environment();
  const Recording& recording = profile.recording;
  if (recording.predicted()) {
    sheet.row(Inspector::tr("Interval"),
              Inspector::tr("%1 to %2, nine times in ten")
                  .arg(cell_text(profile.latency.p5, Unit::time),
                       cell_text(time_cell(profile, profile.latency.p95), Unit::time)));
  } else if (recording.plain_runs.size() > 1) {
    sheet.row(Inspector::tr("Spread"), spread_text(profile.latency));
  } else if (recording.imported()) {
    sheet.row(Inspector::tr("Taken from"),
              for_window(one_sample_words(recording.origin)).toHtmlEscaped());
  }
  QStringList passes;
  for (const Overhead& pass : pass_times(analysis))
    passes << term(pass.kind).toHtmlEscaped() + ' ' + cell_text(pass.latency_us, Unit::time);
  sheet.row(Inspector::tr("Passes"), passes.join(", "));
  if (recording.has_published_limits())
    sheet.row(Inspector::tr("Limits"), Inspector::tr("the vendor's published peaks"));
  if (const auto time = analysis.time_to_first_token_us())
    sheet.row(Inspector::tr("First token"), cell_text(time_cell(profile, time), Unit::time));
  if (const auto rate = analysis.decoding_tokens_per_second())
    sheet.row(Inspector::tr("Decoding"),
              Inspector::tr("%1 tokens per second")
                  .arg(cell_text(rate_cell(profile, rate), Unit::count)));
  if (const auto rate = analysis.samples_per_second(); rate && !analysis.decoding)
    sheet.row(Inspector::tr("Throughput"),
              Inspector::tr("%1 samples per second")
                  .arg(cell_text(rate_cell(profile, rate), Unit::count)));
  if (!recording.predicted())
    sheet.row(Inspector::tr("Peak memory"),
              cell_text(Count(profile.recording.peak_memory_bytes.value_or(-1)), Unit::bytes));
  QStringList parts;
  for (const Overhead& part : time_parts(profile))
    parts << term(part.kind).toHtmlEscaped() + ' ' + cell_text(part.latency_us, Unit::time);
  sheet.row(recording.predicted() ? Inspector::tr("Parts") : Inspector::tr("Profiled run"),
            parts.join(", "));
  const Precision precision = profile.recording.settings.precision;
  sheet.row(Inspector::tr("Runtime"),
            escaped(environment.runtime) +
                (precision == Precision::as_saved ? "" : ", " + qt(name_of(precision))));
  if (profile.used_tf32() && environment.tf32 && !recording.predicted())
    sheet.row("TF32", environment.tf32 == Tf32::all
                          ? Inspector::tr("in products, convolutions and recurrent layers")
                          : Inspector::tr("in convolutions and recurrent layers"));
  sheet.row(Inspector::tr("Driver"), escaped(environment.driver));
  sheet.row(Inspector::tr("Source"),
            (term(name_of(recording.source)) + ' ' +
             (recording.imported() ? sheet.faint(escaped(recording.origin.file)) : QString()))
                .trimmed());
  sheet.row(Inspector::tr("Why the CPU"), for_window(environment.why_cpu).toHtmlEscaped());
}

}  // namespace

Inspector::Inspector() : Inspector(new QTextBrowser) {}

Inspector::Inspector(QTextBrowser* text) : Panel(tr("Inspector"), text), text_(text) {
  text_->setOpenLinks(false);
  text_->setAcceptDrops(false);
  text_->setFrameShape(QFrame::NoFrame);
  text_->document()->setDocumentMargin(10);
  // Queued, since picking replaces the document that is handling the click.
  connect(
      text_, &QTextBrowser::anchorClicked, this,
      [this](const QUrl& link) { emit picked(Sheet::target_of(link.toString())); },
      Qt::QueuedConnection);
}

void Inspector::refresh(bool /*new_model*/) {}

void Inspector::show_selection() {
  const auto [item, node, tensor] = selection();
  QString html;
  if (tensor) {
    html = about_tensor(tensor);
  } else if (node) {
    html = about_node(node);
  } else {
    html = item ? about_module(item) : about_model();
  }
  if (std::exchange(html_, html) != html) text_->setHtml(html);
}

QString Inspector::about_model() const {
  const Analysis& model = analysis();
  const Counts& counts = model.counts;
  Sheet sheet(model, palette(), qt(model.file_name()),
              qt(model.format) + ", " + for_window(counted_nodes(counts.total.nodes)));
  const auto exact = [&](const Sum& sum) {
    return sum.blank() ? tr("unknown") : cell_text(sum, Unit::plain);
  };
  const auto with_bytes = [&](const Sum& sum, const Sum& bytes) {
    return exact(sum) +
           (bytes.blank() ? "" : "&nbsp; " + sheet.faint(cell_text(bytes, Unit::bytes)));
  };
  if (model.saved_from) sheet.row(tr("Saved from"), escaped(model.saved_from->string()));
  sheet.row(tr("Inputs"), for_window(model.inputs_words()).toHtmlEscaped());
  if (model.decoding) {
    const DecoderTotals own = model.decoder_totals();
    sheet.row(tr("Pass"), for_window(phase_words(*model.decoding)).toHtmlEscaped());
    sheet.row(tr("Active params"), exact(own.active_params));
    sheet.row(tr("Read per token"), cell_text(own.bytes_read_per_token, Unit::bytes));
  }
  if (model.decoding || model.gpu)
    sheet.row(tr("Memory"), for_window(memory_words(model)).toHtmlEscaped());
  if (model.gpu) sheet.row(tr("Fit"), for_window(Fit(model).words).toHtmlEscaped());
  if (model.profile()) add_model_timing(sheet, model);
  sheet.row(Heatmap::title_of(Metric::params),
            with_bytes(counts.total.params, counts.total.param_bytes));
  sheet.row(tr("Buffers"), exact(counts.buffers));
  sheet.row(Heatmap::title_of(Metric::macs), exact(counts.total.macs));
  sheet.row(Heatmap::title_of(Metric::flops), exact(counts.total.flops));
  sheet.row(Heatmap::title_of(Metric::activations),
            with_bytes(counts.total.activations, counts.total.activation_bytes));
  sheet.row(tr("Live at the peak"), counts.peak_activation_bytes.blank()
                                        ? tr("unknown")
                                        : cell_text(counts.peak_activation_bytes, Unit::bytes));
  if (counts.trains) sheet.row(tr("Backward MACs"), exact(counts.total.backward_macs));
  if (counts.trains && !counts.total.saved_bytes.blank())
    sheet.row(tr("Saved for backward"), cell_text(counts.total.saved_bytes, Unit::bytes));
  QStringList notes;
  for (const Message& note : model.caveats()) notes << for_window(note).toHtmlEscaped();
  sheet.row(tr("Notes"), notes);
  return sheet.html();
}

QString Inspector::about_node(NodeId node) const {
  const Graph& graph = analysis().graph;
  const Node& shown = graph.nodes[node];
  const Costs& costs = analysis().counts.nodes[node];
  Sheet sheet(analysis(), palette(), qt(shown.name),
              QString("%1 (%2)").arg(qt(shown.op), term(name_of(shown.kind()))));
  if (analysis().profile()) add_node_timing(sheet, analysis(), node);
  add_counts(sheet, analysis(), {&node, 1});
  add_copies(sheet, heatmap(), heatmap().outline().item_of[node]);
  QStringList formula;
  for (const Message& line : rules::formula(shown.operation))
    formula << for_window(line).toHtmlEscaped();
  sheet.row(tr("Formula"), formula);
  add_training(sheet, analysis(), node, heatmap().outline());
  if (shown.calls != 1) sheet.row(tr("Calls"), cell_text(shown.calls, Unit::plain));

  QStringList inputs;
  QStringList weights;
  QStringList outputs;
  for (const TensorId id : shown.inputs)
    (graph.tensors[id].stored() ? weights : inputs) << sheet.link(id, true);
  for (const TensorId id : shown.outputs) outputs << sheet.link(id, false);
  sheet.row(tr("Inputs"), inputs);
  sheet.row(tr("Weights"), weights);
  sheet.row(tr("Outputs"), outputs);
  if (const auto intensity = costs.intensity())
    sheet.row(tr("Memory"),
              tr("reads %1, writes %2; %3 FLOPs per byte")
                  .arg(cell_text(costs.bytes_read, Unit::bytes),
                       cell_text(costs.activation_bytes, Unit::bytes), qt(si_text(*intensity))));
  if (const ReceptiveField& field = analysis().counts.fields[node]; !field.size.empty())
    sheet.row(tr("Receptive field"),
              tr("%1, at a stride of %2")
                  .arg(cell_text(field.size, Unit::text), cell_text(field.stride, Unit::text)));
  const Group& module = graph.groups[shown.group];
  if (!module.path.empty())
    sheet.row(tr("Module"), escaped(module.path) + " " + sheet.faint(escaped(module.type)));
  sheet.row(tr("Source line"), escaped(shown.source));
  QStringList attributes;
  for (const Attribute& attribute : shown.attributes)
    attributes << escaped(attribute.name) + " = " + escaped(attribute.text);
  sheet.row(tr("Attributes"), attributes);
  return sheet.html();
}

QString Inspector::about_module(ItemId module) const {
  constexpr std::size_t most_listed = 5;
  const std::vector<NodeId> nodes = selected_nodes();
  const Metric metric = heatmap().metric();
  Sheet sheet(analysis(), palette(), heatmap().name_of(module), heatmap().subtitle_of(module));
  if (const Cell time = measure(analysis(), Metric::latency, nodes); time.number())
    sheet.row(tr("Latency"), sheet.on_device(sheet.with_share(time, Metric::latency, Unit::time)));
  add_counts(sheet, analysis(), nodes);
  const Item& item = heatmap().outline().items[module];
  if (item.form == Item::Form::found)
    sheet.row(tr("Name"), tr("not the file's: the block was found by its structure"));
  if (item.twins > 1 && item.form != Item::Form::stack)
    sheet.row(tr("Repeats"),
              tr("one of %1 blocks with the same products and shapes").arg(item.twins));
  add_copies(sheet, heatmap(), module);
  QStringList lines;
  for (const NodeId id : costliest(analysis(), metric, nodes, most_listed))
    lines << sheet.link(id) + "&nbsp; " +
                 sheet.with_share(measure(analysis(), metric, id), metric, unit_of(metric));
  sheet.row(tr("Costliest"), lines);
  return sheet.html();
}

QString Inspector::about_tensor(TensorId tensor) const {
  const Graph& graph = analysis().graph;
  const Tensor& shown = graph.tensors[tensor];
  Sheet sheet(analysis(), palette(), qt(shown.name), term(name_of(shown.role)));
  sheet.row(tr("Shape"), escaped(shown.type.text("×")));
  sheet.row(tr("Type"), escaped(shown.type.dtype_text()));
  sheet.row(tr("Size"), cell_text(shown.type.bytes(), Unit::bytes));
  if (shown.producer) sheet.row(tr("Written by"), sheet.link(shown.producer));
  QStringList readers;
  for (const NodeId node : graph.nodes.ids()) {
    if (std::ranges::contains(graph.nodes[node].inputs, tensor)) readers << sheet.link(node);
  }
  sheet.row(tr("Read by"), readers);
  return sheet.html();
}

}  // namespace layerheat
