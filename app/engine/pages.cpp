#include "app/engine/pages.h"

#include "app/engine/drawing.h"
#include "core/insight/metrics/item_costs.h"
#include "core/output/html/page.h"

namespace layerheat {
namespace {

Result<html::Layout> layout_for_page(View view, const Job& job) {
  Outline outline = outline_of(view);
  LH_TRY(scenes, make_module_scenes(outline, dot_placer(job)));
  return html::Layout{std::move(outline), std::move(scenes)};
}

}  // namespace

Result<std::string> html_report(View view, const Job& job) {
  LH_TRY(layout, layout_for_page(view, job));
  return html::page(view, layout);
}

Result<std::string> html_report(const compare::Comparison& comparison, const Job& job) {
  LH_TRY(a, layout_for_page(comparison.view(0), job));
  LH_TRY(b, layout_for_page(comparison.view(1), job));
  return html::page(comparison, {&a, &b});
}

}  // namespace layerheat
