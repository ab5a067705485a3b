// Everything about what is selected; with no selection, about the model.
#pragma once

#include "core/insight/facts/facts.h"
#include "views/docks/panel.h"

class QTextBrowser;

namespace layerheat {

class Inspector : public Panel {
  Q_OBJECT

 public:
  Inspector();

 signals:
  void wants_documentation();

 protected:
  void refresh(bool new_model) override;
  void show_selection() override;

 private:
  explicit Inspector(QTextBrowser* text);
  [[nodiscard]] std::vector<Fact> about_model() const;
  [[nodiscard]] std::vector<Fact> about_node(NodeId node) const;
  [[nodiscard]] std::vector<Fact> about_module(ItemId module) const;
  void add_copies(std::vector<Fact>& all, ItemId item) const;

  QTextBrowser* text_;
  QString html_;
};

}  // namespace layerheat
