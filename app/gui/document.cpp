#include "app/gui/document.h"

#include <QFileInfo>

#include "app/gui/preferences.h"
#include "core/sources/decoders/open.h"

namespace layerheat {

Document::Document() {
  connect(&drawing(), &JobRunner::ended, this, [this] {
    if (model_ && !drawing().busy()) wanted_open_ = model_->drawing.open;
  });

  quiet_.setSingleShot(true);
  quiet_.setInterval(400);
  // Watch the folder too, since most programs replace a file rather than write into it.
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &quiet_, qOverload<>(&QTimer::start));
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, &quiet_, qOverload<>(&QTimer::start));
  connect(&quiet_, &QTimer::timeout, this, [this] {
    watch();
    const FileStamp now = FileStamp::of(model_->request.path);
    if (QFileInfo(model_->request.path).exists() && std::exchange(announced_, now) != now)
      emit changed_on_disk();
  });
}

void Document::watch() {
  const std::filesystem::path& path = model_->request.path;
  const QFileInfo file(decoders::describing_file(path).value_or(path));
  if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
    watcher_.removePaths(watched);
  watcher_.addPaths({file.absoluteFilePath(), file.absolutePath()});
}

void Document::open(ModelRequest request) {
  ModelJob job{.request = std::move(request)};
  if (InputOptions known = remembered_inputs(job.request.path);
      known.sets_sizes() && !job.request.inputs.sets_sizes())
    job.remembered = std::move(known);
  load(std::move(job));
}

void Document::recount(ModelRequest request) { load({.request = std::move(request)}); }

void Document::profile(ModelRequest request, const ProfilePlan& plan) {
  load({.request = std::move(request), .plan = plan});
}

void Document::discard_profile() {
  layerheat::discard_profile(model_->keeping.key);
  load({.request = model_->request, .drops_profile = true});
}

void Document::load(ModelJob job) {
  const std::string name = model_name(job.request.path);
  job.options = options();
  job.before = model_;
  const auto show_preview = [this](const OpenModel& early) {
    if (model_ && !model_->provisional) behind_preview_ = model_;
    adopt(early);
  };
  start_reading<OpenModel>(
      name,
      [this, show_preview, wanted = std::move(job)](const Job& running) {
        return wanted.run(running, [&](const OpenModel& early) {
          reading().post(running.stop, [=] { show_preview(early); });
        });
      },
      [this](OpenModel model) {
        behind_preview_.reset();
        remember(model.request);
        adopt(std::move(model));
      });
}

void Document::abandon_reading() {
  if (behind_preview_) adopt(*std::exchange(behind_preview_, std::nullopt));
}

void Document::adopt(OpenModel model) {
  const bool same_picture = model_ && model.drawing.placements == model_->drawing.placements;
  // The job began from the modules that were open then. If the user has toggled a module since,
  // that choice wins.
  const OpenSet wanted =
      same_picture && wanted_open_ != model.drawing.continued ? wanted_open_ : model.drawing.open;
  drawing().cancel();
  model_ = std::move(model);
  wanted_open_ = model_->drawing.open;
  announced_ = model_->stamp;
  if (!same_picture || !model_->analysis->graph.tensors.holds(selection_.tensor))
    selection_.tensor = {};
  if (!same_picture) selection_ = {};
  emit model_changed(same_picture);
  emit selection_changed();
  watch();
  // The user may have gone on opening groups meanwhile.
  if (wanted != model_->drawing.open) lay_out(wanted, {}, {});
}

void Document::draw_anew() {
  if (options().fold == model_->drawing.folded) {
    lay_out(wanted_open_, {}, selection_.item);
    return;
  }
  start_drawing<Drawing>([view = model_->view,
                          wanted = options()](const Job& job) { return draw(*view, wanted, job); },
                         [this](Drawing result) {
                           const NodeId node = selection_.node;
                           OpenModel model = *model_;
                           model.drawing = std::move(result);
                           adopt(std::move(model));
                           if (node) reveal({.node = node});
                         });
}

void Document::lay_out(const OpenSet& open, ItemId anchor, ItemId then_show) {
  wanted_open_ = open;
  start_drawing<Drawing>([before = model_->drawing, open, direction = options().direction](
                             const Job& job) { return redraw(before, open, direction, job); },
                         [this, anchor, then_show](Drawing result) {
                           model_->drawing = std::move(result);
                           emit scene_changed(anchor);
                           if (then_show) emit wants_shown(then_show);
                         });
}

void Document::toggle(ItemId module) {
  OpenSet open = wanted_open_;
  if (open.erase(module) == 0) open.insert(module);
  set_open(open, module);
}

void Document::set_open(const OpenSet& open, ItemId anchor) {
  if (model_) lay_out(open, anchor, {});
}

void Document::open_to(int depth) { set_open(model_->drawing.outline->open_to(depth)); }

void Document::select(const Selection& wanted) {
  if (!model_) return;
  const Outline& outline = *model_->drawing.outline;
  const Graph& graph = model_->analysis->graph;
  Selection whole;
  if (graph.tensors.holds(wanted.tensor)) {
    const NodeId producer = graph.tensors[wanted.tensor].producer;
    const ItemId terminal = outline.terminal_of.contains(wanted.tensor)
                                ? outline.terminal_of.at(wanted.tensor)
                                : ItemId();
    whole = {.item = producer ? outline.item_of[producer] : terminal, .tensor = wanted.tensor};
    const auto reader = std::ranges::find_if(graph.nodes, [&](const Node& node) {
      return !whole.item && std::ranges::contains(node.inputs, wanted.tensor);
    });
    if (reader != graph.nodes.end())
      whole.item = outline.item_of[NodeId(reader - graph.nodes.begin())];
    if (outline.items.holds(wanted.item)) whole.item = wanted.item;
    if (!outline.items.holds(whole.item)) whole.item = {};
  } else if (graph.nodes.holds(wanted.node)) {
    whole = {outline.item_of[wanted.node], wanted.node};
  } else if (outline.items.holds(wanted.item) && wanted.item != root_item) {
    whole = {wanted.item, outline.items[wanted.item].node, outline.items[wanted.item].tensor};
  }
  if (std::exchange(selection_, whole) != whole) emit selection_changed();
}

void Document::reveal(const Selection& wanted) {
  select(wanted);
  if (!selection_.item) return;
  OpenSet open = wanted_open_;
  const Outline& outline = *model_->drawing.outline;
  for (ItemId at = outline.module_around(selection_.item); at != root_item;
       at = outline.module_around(at))
    open.insert(at);
  if (open == model_->drawing.open && !drawing().busy()) {
    emit wants_shown(selection_.item);
  } else {
    lay_out(open, {}, selection_.item);
  }
}

}  // namespace layerheat
