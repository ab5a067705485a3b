// The documentation of the selected node's operator, with the node's own operands and attributes.
#pragma once

#include "app/gui/inspecting_panel.h"

class QTextBrowser;

namespace layerheat {

class OperatorPanel : public InspectingPanel {
  Q_OBJECT

 public:
  OperatorPanel();

 protected:
  void show_selection() override;
  void forget() override { node_ = {}; }

 private:
  explicit OperatorPanel(QTextBrowser* text);
  void show_doc(const OperatorDoc& doc);

  QTextBrowser* text_;
  NodeId node_;
};

}  // namespace layerheat
