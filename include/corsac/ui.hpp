#pragma once

#include <corsac/audio.hpp>
#include <corsac/font.hpp>
#include <corsac/math.hpp>
#include <corsac/texture.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {

class Draw;
class Input;

/// How menus look and sound.
struct Theme {
    /// Lengths are for a view this high, and grow and shrink with the view. With 0 they are in the view's own units.
    double viewHeight = 720;
    std::optional<Font> font;       ///< the default font unless given
    std::optional<Font> titleFont;  ///< `font` unless given
    double textSize = 22, titleSize = 38;
    double menuWidth = 400;     ///< the least width of a menu
    double controlWidth = 240;  ///< the least width of what stands beside a widget's label
    double rowHeight = 50;
    double padding = 28;  ///< inside a panel, and between a menu and the edge of the view
    double spacing = 8;   ///< between widgets
    double radius = 10;   ///< of a widget's corners
    double speed = 20;    ///< of fades and scrolling; 0 makes them instant

    Color text = {0.93, 0.94, 0.97};
    Color muted = {0.62, 0.66, 0.75};  ///< headings, values and placeholders
    Color accent = {1, 0.71, 0.29};
    Color accentText = {0.13, 0.09, 0.04};  ///< on the accent
    Color panel = {0.075, 0.085, 0.125, 0.95};
    Color border = {1, 1, 1, 0.1};
    Color shadow = {0, 0, 0, 0.4};
    Color widget = {0.14, 0.155, 0.215, 0.92};
    Color focus = {0.22, 0.235, 0.305, 0.96};   ///< a widget that has the focus, unless it is a button
    Color well = {0.03, 0.035, 0.06, 0.7};      ///< tracks, fields and lists
    Color backdrop = {0.01, 0.01, 0.03, 0.55};  ///< over the view, behind a modal menu

    /// Nine-slices in place of the rounded rectangles.
    std::optional<Image> panelImage, widgetImage, focusImage;
    int imageBorder = 8;    ///< the pixels at their edges that keep their size
    double imageScale = 1;  ///< the length of one of those pixels

    std::optional<Sound> moveSound, acceptSound, backSound;
};

struct UiOptions {
    Theme theme;
    bool keyboard = true, mouse = true;
    std::optional<int> gamepad;  ///< the only one that it listens to, or 0 for none; all of them unless given
};

enum class Anchor : std::uint8_t { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

struct MenuOptions {
    std::string id;  ///< tells it from other menus; its title unless given
    Anchor anchor = Anchor::Center;
    double x = 0, y = 0;           ///< moves it right and down from there
    std::optional<double> width;   ///< what its widgets need, unless given
    std::optional<double> height;  ///< the most that it takes before it scrolls; the view's unless given
    bool panel = true;
    bool modal = false;  ///< dims the view, and keeps all input from the menus before it
    bool keys = true;    ///< false leaves the keyboard and gamepads to the game
    bool drawn = true;   ///< false lays it out and takes its input, for a game that draws Ui::widgets itself
    /// In a view on a canvas: where the window shows that, in its units from the top left. Unless given, it is taken to
    /// be in the middle, and as large as fits.
    std::optional<Rect> canvasArea;
};

struct GroupOptions {
    std::optional<double> width;    ///< in a row; an equal share unless given
    std::optional<double> spacing;  ///< the theme's unless given
};

struct ScrollOptions {
    std::optional<double> width;
    std::optional<double> height;  ///< that of five rows unless given
};

struct LabelOptions {
    std::optional<double> width;
    std::optional<double> size;
    std::optional<Color> color;
    Align align = Align::Left;
};

struct WidgetOptions {
    std::string id;  ///< tells it from the menu's other widgets; its label unless given
    std::optional<double> width;
    bool enabled = true;
    bool focus = false;  ///< it has the focus when the menu opens
};

struct SliderOptions {
    double min = 0, max = 1;
    double step = 0;   ///< values are whole steps above `min`; 0 for any
    std::string text;  ///< shown for the value: unless given a percentage from 0 to 1, and otherwise the number
    std::string id;
    std::optional<double> width;
    bool enabled = true;
    bool focus = false;
};

/// `Keyboard` includes the mouse.
enum class BindingDevice : std::uint8_t { Any, Keyboard, Gamepad };

struct BindingOptions {
    BindingDevice device = BindingDevice::Any;  ///< whose controls it takes
    int player = 1;                             ///< whose gamepad's labels it shows
    std::string id;
    std::optional<double> width;
    bool enabled = true;
    bool focus = false;
};

struct FieldOptions {
    std::string placeholder;  ///< shown while it is empty
    int maxLength = 256;      ///< in characters
    bool password = false;    ///< shows dots, and cannot be copied
    std::string id;
    std::optional<double> width;
    bool enabled = true;
    bool focus = false;
};

struct FieldResult {
    bool changed = false;
    bool submitted = false;  ///< with Return, or a gamepad's A
};

enum class WidgetKind : std::uint8_t {
    Label,
    Heading,
    Image,
    Space,
    Button,
    Toggle,
    Slider,
    Choice,
    Item,  ///< of a list
    Field,
    Binding,
    Row,
    Column,
    Scroll,
};

/// A widget as it was last drawn.
struct Widget {
    WidgetKind kind = WidgetKind::Label;
    std::string label;
    std::string value;  ///< as shown. A toggle, or an item of a list, has "on" or "off"
    bool enabled = true, focused = false;
    Rect bounds;  ///< in the view's 2D coordinates
};

/// Immediate-mode menus. In `draw`, call the widgets of each menu that is open between beginMenu and endMenu. Each one
/// reports what the player has done to it. Copies refer to the same menus.
class Ui {
public:
    /// Listens to `input`, which must outlive its use.
    explicit Ui(Input& input, const UiOptions& options = {});

    const Theme& theme() const;
    void setTheme(const Theme& theme);

    /// An empty title is not shown. Under a 3D camera this begins the overlay.
    void beginMenu(Draw& draw, std::string_view title = "", const MenuOptions& options = {});
    /// Lays the menu out and draws it. The Draw's state is left as it was.
    void endMenu();
    /// Whether the player has asked to leave the menu that was begun last, with Escape or a gamepad's B.
    bool back() const;

    void beginRow(const GroupOptions& options = {});
    void endRow();
    void beginColumn(const GroupOptions& options = {});
    void endColumn();
    /// A column that scrolls.
    void beginScroll(const ScrollOptions& options = {});
    void endScroll();
    /// The rest of the menu stays in view at its bottom while what came before scrolls.
    void beginFooter();

    /// Text that wraps.
    void label(std::string_view text, const LabelOptions& options = {});
    /// The title of a section.
    void heading(std::string_view text);
    /// Centred, and `height` high, or else as high as it has pixels.
    void image(const Image& image, std::optional<double> height = {});
    /// A gap. One with an id can be found after endMenu, and drawn in.
    void space(double size = 8, std::string_view id = "");

    /// Whether it was pressed.
    bool button(std::string_view label, const WidgetOptions& options = {});
    /// These give whether the player changed the value.
    bool toggle(std::string_view label, bool& value, const WidgetOptions& options = {});
    bool slider(std::string_view label, double& value, const SliderOptions& options = {});
    bool choice(std::string_view label, int& index, std::span<const std::string> choices,
                const WidgetOptions& options = {});
    /// Gives whether an item was picked, even the one that was selected. An index outside the list selects none.
    bool list(int& index, std::span<const std::string> items, const ScrollOptions& options = {});
    /// One line of UTF-8 text.
    FieldResult field(std::string_view label, std::string& text, const FieldOptions& options = {});
    /// Shows a control, named as for Input::bind or empty for none. Once pressed, it takes the next one.
    bool binding(std::string_view label, std::string& control, const BindingOptions& options = {});

    /// Whether a field or a binding is taking every key, so that the game should act on none.
    bool wantsKeyboard() const;
    /// Whether the mouse is over a menu, or a modal one is open.
    bool wantsMouse() const;

    // These are about the menus that were drawn last. A widget is named by its id, or else its label.

    std::vector<Widget> widgets() const;
    std::optional<Widget> find(std::string_view name) const;
    /// The label of the widget that the keyboard would act on.
    std::optional<std::string> focus() const;
    void setFocus(std::string_view name);
    /// For tests: scrolls to the widget and feeds a click on it, `along` the way across a slider, choice or field.
    void click(std::string_view name, double along = 1);

    /// For the engine's own use.
    struct Impl;
    Impl& impl() const { return *impl_; }

private:
    std::shared_ptr<Impl> impl_;
};

}  // namespace corsac
