#include "views/style/flat_style.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <map>

#include "views/style/theme.h"

namespace layerheat {
namespace {

void paint_round(QPainter& painter, const QRectF& rect, const QColor& fill,
                 const QColor& border = Qt::transparent, double corner = 6) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(border);
  painter.setBrush(fill);
  painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), corner, corner);
  painter.restore();
}

QColor faded(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

/// Returns the shade that lies over a control while the pointer is on it, or while it is pressed.
QColor shade_of(const QStyleOption& option, const Theme& theme) {
  if (option.state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On))
    return faded(theme.ink, 34);
  return faded(theme.ink,
               option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled) ? 16 : 0);
}

void paint_field(QPainter& painter, const QStyleOption& option, bool shaded) {
  const Theme theme = Theme::of(option.palette);
  const bool enabled = option.state.testFlag(QStyle::State_Enabled);
  paint_round(painter, option.rect, enabled ? theme.canvas : theme.plain_fill,
              option.state.testFlag(QStyle::State_HasFocus) ? theme.accent : theme.frame);
  if (shaded) paint_round(painter, option.rect, shade_of(option, theme));
}

bool is_default_button(const QStyleOption* option) {
  const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
  return button != nullptr && button->features.testFlag(QStyleOptionButton::DefaultButton) &&
         option->state.testFlag(QStyle::State_Enabled);
}

class FlatStyle : public QProxyStyle {
 public:
  FlatStyle() : QProxyStyle("fusion") {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    const Theme theme = Theme::of(option->palette);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    if (element == PE_PanelButtonCommand && is_default_button(option)) {
      paint_round(*painter, option->rect, theme.accent);
      paint_round(*painter, option->rect, shade_of(*option, theme));
    } else if (element == PE_PanelButtonTool && option->state.testFlag(State_AutoRaise)) {
      paint_round(*painter, option->rect, shade_of(*option, theme));
    } else if (element == PE_PanelButtonCommand || element == PE_PanelButtonTool) {
      paint_field(*painter, *option, true);
    } else if (element == PE_PanelLineEdit && frame != nullptr && frame->lineWidth > 0) {
      paint_field(*painter, *option, false);
    } else if (element == PE_FrameTabBarBase) {
      painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0), theme.frame);
    } else if (element == PE_IndicatorDockWidgetResizeHandle) {
      const QRect area = option->rect;
      painter->fillRect(area.width() > area.height()
                            ? QRect(area.left(), area.center().y(), area.width(), 1)
                            : QRect(area.center().x(), area.top(), 1, area.height()),
                        option->state.testFlag(State_MouseOver) ? theme.accent : theme.frame);
    } else if (element != PE_FrameStatusBarItem && element != PE_IndicatorToolBarSeparator) {
      QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
  }

  void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                   const QWidget* widget) const override {
    const Theme theme = Theme::of(option->palette);
    const QRect area = option->rect;
    const QRect foot = area.adjusted(0, area.height() - 1, 0, 0);
    if (element == CE_TabBarTabShape) {
      painter->fillRect(area, shade_of(*option, theme));
      painter->fillRect(foot, theme.frame);
      if (option->state.testFlag(State_Selected))
        painter->fillRect(foot.adjusted(4, -1, -4, 0), theme.accent);
    } else if (const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
               element == CE_TabBarTabLabel && tab != nullptr) {
      QStyleOptionTab own = *tab;
      own.palette.setColor(QPalette::WindowText,
                           own.state.testFlag(State_Selected) ? theme.ink : theme.faint_ink);
      QProxyStyle::drawControl(element, &own, painter, widget);
    } else if (element == CE_PushButtonLabel && is_default_button(option)) {
      QStyleOptionButton own = *qstyleoption_cast<const QStyleOptionButton*>(option);
      own.palette.setColor(QPalette::ButtonText, theme.canvas);
      QProxyStyle::drawControl(element, &own, painter, widget);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
      painter->fillRect(area, theme.plain_fill);
      if (option->state.testFlag(State_Horizontal)) painter->fillRect(foot, theme.frame);
    } else if (element == CE_ToolBar || element == CE_MenuBarEmptyArea) {
      painter->fillRect(area, option->palette.window());
    } else if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
               element == CE_MenuBarItem && item != nullptr) {
      painter->fillRect(area, option->palette.window());
      if (option->state.testFlag(State_Selected))
        paint_round(*painter, area, faded(theme.ink, 24), Qt::transparent, 4);
      drawItemText(painter, area, Qt::AlignCenter | Qt::TextShowMnemonic, option->palette,
                   option->state.testFlag(State_Enabled), item->text, QPalette::WindowText);
    } else if (element != CE_SizeGrip) {
      QProxyStyle::drawControl(element, option, painter, widget);
    }
  }

  void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                          QPainter* painter, const QWidget* widget) const override {
    const Theme theme = Theme::of(option->palette);
    if (control == CC_ComboBox) {
      paint_field(*painter, *option, true);
      const QPointF centre =
          QRectF(subControlRect(control, option, SC_ComboBoxArrow, widget)).center();
      painter->save();
      painter->setRenderHint(QPainter::Antialiasing);
      painter->setPen(QPen(theme.faint_ink, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
      painter->drawPolyline(
          QPolygonF({centre + QPointF(-4, -2), centre + QPointF(0, 2), centre + QPointF(4, -2)}));
      painter->restore();
    } else if (control == CC_ScrollBar) {
      painter->fillRect(option->rect, theme.canvas);
      paint_round(
          *painter,
          subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
          option->state.testAnyFlags(State_MouseOver | State_Sunken) ? theme.edge : theme.frame,
          Qt::transparent, 3);
    } else {
      QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
  }

  int pixelMetric(PixelMetric metric, const QStyleOption* option,
                  const QWidget* widget) const override {
    switch (metric) {
      case PM_ScrollBarExtent: return 12;
      case PM_TabBarTabHSpace: return 16;
      case PM_TabBarTabShiftVertical: return 0;
      case PM_ToolBarItemSpacing: return 3;
      default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
  }

  QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                         const QWidget* widget) const override {
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    if (type == CT_PushButton) return size + QSize(8, 4);
    return type == CT_ComboBox || type == CT_LineEdit ? size + QSize(4, 4) : size;
  }

  QRect subElementRect(SubElement element, const QStyleOption* option,
                       const QWidget* widget) const override {
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    return element == SE_LineEditContents && frame != nullptr && frame->lineWidth > 0
               ? rect.adjusted(3, 0, -3, 0)
               : rect;
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* returned) const override {
    // A popup list would be taller than the screen.
    if (hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons) return 0;
    return QProxyStyle::styleHint(hint, option, widget, returned);
  }

  /// Qt reads a dock's icons from their files each time that it lays the dock out.
  QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                     const QWidget* widget) const override {
    const auto load = [&] { return QProxyStyle::standardIcon(which, option, widget); };
    if (which != SP_TitleBarCloseButton && which != SP_TitleBarNormalButton) return load();
    QIcon& icon = dock_icons_[which];
    if (icon.isNull()) icon = load();
    return icon;
  }

 private:
  mutable std::map<StandardPixmap, QIcon> dock_icons_;
};

}  // namespace

void use_flat_style() { QApplication::setStyle(new FlatStyle); }

}  // namespace layerheat
