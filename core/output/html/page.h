// The report as one HTML file. Its scripts, in page/, draw it from JSON that the file holds.
#pragma once

#include <map>
#include <string>

#include "core/insight/differences/comparison.h"
#include "core/insight/layout/scene.h"

namespace layerheat::html {

struct Layout {
  Outline outline;
  std::map<ItemId, Scene> scenes;  ///< The result of `make_module_scenes`.
};

std::string page(View view, const Layout& layout);
std::string page(const compare::Comparison& comparison,
                 const compare::Both<const Layout*>& layouts);

}  // namespace layerheat::html
