#include "app/window_program/render.h"

#include "app/cli/console.h"
#include "app/engine/files.h"
#include "app/gui/picture_job.h"
#include "views/export/figure.h"

namespace layerheat::cli {
namespace {

DrawingOptions drawing_options(const ViewOptions& view) {
  return {!view.unfold, view.direction.value_or(Direction::down), view.depth, view.metric};
}

Framing framing_of(const Arguments& arguments) {
  return arguments.picture == Picture::slide ? Framing::slide : Framing::whole;
}

Result<QByteArray> figure_of_two(const Arguments& arguments, FigureFormat format,
                                 const Theme& theme) {
  const Job job = console_job();
  LH_TRY(comparison, engine::compare(arguments.compare_request(), job));
  print_caveats(comparison, arguments);
  if (arguments.picture == Picture::waterfall)
    return make_waterfall_figure(comparison, format, theme);
  LH_TRY(pair, draw_pair({}, std::move(comparison), drawing_options(arguments.view), job));
  return make_picture_file({pair, arguments.view}, framing_of(arguments), theme, format, job);
}

Result<QByteArray> figure_of_one(const Arguments& arguments, FigureFormat format,
                                 const Theme& theme) {
  const Job job = console_job();

  const ViewOptions& view = arguments.view;
  const bool timed =
      is_timed(view.metric.value_or(Metric::flops)) ||
      (arguments.picture >= Picture::roofline && arguments.picture <= Picture::timeline);
  if (format == FigureFormat::dot && arguments.picture != Picture::graph)
    return error(Fault::usage, for_command_line("Only the graph can be written for Graphviz."),
                 for_command_line("End the file's name in .svg, .pdf or .png."));
  LH_TRY(found, engine::analyse(arguments.analysis_request(arguments.models.at(0), timed), job));
  const auto shown = shared_view(std::make_shared<const Analysis>(std::move(found)));
  const bool imported = shown->timed() && shown->timings->recording.measured() == nullptr;
  const Metric metric =
      view.metric.value_or(imported ? Metric::latency : leading_metric(View(*shown, nullptr)));
  DrawingOptions options = drawing_options(view);
  options.metric = metric;
  LH_TRY(drawing, draw(*shown, options, job));
  print_caveats(*shown, arguments);
  const PictureSource source(shown, drawing,
                             std::make_shared<const Breakdown>(*shown, drawing.blocks, metric),
                             view.log_scale);
  if (arguments.picture > Picture::slide)
    return make_chart_figure(arguments.picture, source.colour(source.drawings)[0], format, theme);
  return make_picture_file(source, framing_of(arguments), theme, format, job);
}

}  // namespace

int render(const Arguments& arguments) {
  const auto format = figure_format(arguments.output);
  if (!format) return print_error(format.error());
  const bool two = arguments.is_pair();
  const auto bytes = (two ? figure_of_two : figure_of_one)(
      arguments, *format, arguments.dark ? Theme::dark() : Theme::light());
  if (!bytes) return print_error(bytes.error(), two ? "" : arguments.models.at(0));
  const auto written =
      write_file(arguments.output, std::string_view(*bytes), arguments.files_read());
  return written ? 0 : print_error(written.error());
}

}  // namespace layerheat::cli
