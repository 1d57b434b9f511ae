#include "text/run_shaper.hpp"

#include <hb.h>

#include <algorithm>

namespace corsac::text {

bool continuesCluster(char32_t previous, char32_t c) {
    constexpr char32_t firstCombining = 0x300, zeroWidthJoiner = 0x200D;
    if (c < firstCombining) return false;
    const bool skinTone = c >= 0x1F3FB && c <= 0x1F3FF;
    if (previous == zeroWidthJoiner || skinTone) return true;
    switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), c)) {
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT:
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK: return true;
    default: return false;
    }
}

RunShaper::RunShaper() : buffer_(hb_buffer_create(), hb_buffer_destroy) {}

std::size_t RunShaper::decode(std::string_view utf8, char32_t* characters) {
    hb_buffer_clear_contents(buffer_.get());
    hb_buffer_add_utf8(buffer_.get(), utf8.data(), static_cast<int>(utf8.size()), 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t* decoded = hb_buffer_get_glyph_infos(buffer_.get(), &count);
    for (unsigned i = 0; i < count; ++i) characters[i] = decoded[i].codepoint;
    return count;
}

void RunShaper::shapeInBuffer(const Run& run, bool addsCircles) {
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    const hb_buffer_flags_t circles = addsCircles ? HB_BUFFER_FLAG_DEFAULT : HB_BUFFER_FLAG_DO_NOT_INSERT_DOTTED_CIRCLE;
    hb_buffer_set_flags(buffer, static_cast<hb_buffer_flags_t>(HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES | circles));
    hb_buffer_add_codepoints(buffer, reinterpret_cast<const hb_codepoint_t*>(run.paragraph.data()),
                             static_cast<int>(run.paragraph.size()), run.begin, static_cast<int>(run.end - run.begin));
    hb_buffer_set_script(buffer, static_cast<hb_script_t>(run.script));
    hb_buffer_set_direction(buffer, run.backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_shape(run.face.shaper(), buffer, nullptr, 0);
    if (run.backwards) hb_buffer_reverse(buffer);
}

// The font may have replaced the circle with any glyph, so this shapes the run without it and compares.
bool RunShaper::addedDottedCircle(const Run& run, std::span<const ShapedGlyph> shaped) {
    shapeInBuffer(run, false);
    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer_.get(), &count);
    return !std::ranges::equal(std::span(infos, count), shaped, {}, &hb_glyph_info_t::codepoint, &ShapedGlyph::glyph);
}

void RunShaper::shape(const Run& run, GlyphList& glyphs) {
    shapeInBuffer(run, true);
    hb_buffer_t* buffer = buffer_.get();
    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    ShapedGlyph* added = glyphs.add(count);
    for (unsigned i = 0; i < count; ++i)
        added[i] = {float(positions[i].x_advance), float(positions[i].x_offset), float(positions[i].y_offset),
                    infos[i].cluster, static_cast<std::uint16_t>(infos[i].codepoint)};
}

}  // namespace corsac::text
