#include "base/fail.hpp"
#include "ui/state.hpp"

namespace corsac::ui {

float checkedLength(const char* call, const char* name, double value, double least) {
    constexpr double most = 1e5;
    if (!(value >= least && value <= most))
        fail("{}: {} is {}; pass a number from {} to {}", call, name, value, least, most);
    return static_cast<float>(value);
}

void checkTheme(const char* call, const Theme& theme) {
    using Length = std::pair<const char*, double>;
    for (const auto& [name, value] : {Length{"menuWidth", theme.menuWidth},
                                      {"controlWidth", theme.controlWidth},
                                      {"padding", theme.padding},
                                      {"spacing", theme.spacing},
                                      {"radius", theme.radius},
                                      {"speed", theme.speed},
                                      {"imageBorder", theme.imageBorder}})
        checkedLength(call, name, value);
    for (const auto& [name, value] : {Length{"textSize", theme.textSize},
                                      {"titleSize", theme.titleSize},
                                      {"rowHeight", theme.rowHeight},
                                      {"imageScale", theme.imageScale}})
        checkedLength(call, name, value, 0.01);
    if (theme.viewHeight != 0) checkedLength(call, "viewHeight", theme.viewHeight, 1);

    using Named = std::pair<const char*, Color>;
    for (const auto& [name, color] : {Named{"text", theme.text},
                                      {"muted", theme.muted},
                                      {"accent", theme.accent},
                                      {"accentText", theme.accentText},
                                      {"panel", theme.panel},
                                      {"border", theme.border},
                                      {"shadow", theme.shadow},
                                      {"widget", theme.widget},
                                      {"focus", theme.focus},
                                      {"well", theme.well},
                                      {"backdrop", theme.backdrop}})
        checkColor(call, name, color);

    for (const std::optional<Font>& font : {theme.font, theme.titleFont})
        if (font && !*font) fail("{}: a font of the theme is empty or was released; load it with assets:font", call);
    for (const std::optional<Image>& image : {theme.panelImage, theme.widgetImage, theme.focusImage}) {
        if (image && !*image)
            fail("{}: an image of the theme is empty or was released; load it with assets:image", call);
        if (image && 2 * theme.imageBorder >= std::min(image->width(), image->height()))
            fail("{}: imageBorder is {}, which leaves no middle in an image of {}x{}; pass a narrower one", call,
                 theme.imageBorder, image->width(), image->height());
    }
}

void checkColor(const char* call, const char* name, const Color& color) {
    for (const double channel : {color.r, color.g, color.b, color.a})
        if (!(channel >= 0 && channel <= 1))
            fail("{}: a channel of {} is {}; pass numbers from 0 to 1", call, name, channel);
}

}  // namespace corsac::ui
