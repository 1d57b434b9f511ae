#include "base/fail.hpp"
#include "formats/image.hpp"

#include <csetjmp>
#include <cstdio>
#include <cstring>

#include <jpeglib.h>
// After jpeglib.h, whose configuration decides which messages there are.
#include <jerror.h>

namespace corsac::formats {
namespace {

// Each scan of a progressive file is a pass over the whole image. Encoders write about ten.
constexpr int maxScans = 500;

// libjpeg reports errors by longjmp, so every call into it goes through `call`.
class Decoder {
public:
    explicit Decoder(const std::string& name) : name_(name) {
        info.err = jpeg_std_error(&errors_);
        info.client_data = this;
        errors_.error_exit = stop;
        errors_.emit_message = [](j_common_ptr common, int level) {
            if (level < 0 && !isHarmless(common->err->msg_code)) stop(common);
        };
        progress_.progress_monitor = [](j_common_ptr common) {
            if (static_cast<Decoder*>(common->client_data)->info.input_scan_number <= maxScans) return;
            common->err->msg_code = JERR_BAD_PROGRESSION;
            stop(common);
        };
        call([&] { jpeg_create_decompress(&info); });
        info.progress = &progress_;
    }
    ~Decoder() { jpeg_destroy_decompress(&info); }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    // `body` must hold nothing that has a destructor.
    template <class Body>
    void call(const Body& body) {
        if (setjmp(exit_) != 0) raise();  // NOLINT(cert-err52-cpp)
        body();
    }

    void readHeader(std::string_view bytes, int maxSide) {
        call([&] {
            jpeg_mem_src(&info, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
            jpeg_save_markers(&info, JPEG_APP0 + 1, 0xffff);
            jpeg_read_header(&info, TRUE);
        });
        checkImageSize(info.image_width, info.image_height, name_, maxSide);
        // In the first scan, Huffman's code spends at least a bit on each block.
        const jpeg_component_info& first = *info.cur_comp_info[0];
        if (!info.arith_code && std::size_t{first.width_in_blocks} * first.height_in_blocks / 8 > bytes.size()) {
            errors_.msg_code = JWRN_JPEG_EOF;
            raise();
        }
    }

    jpeg_decompress_struct info{};

private:
    // Warnings that files from real cameras give, with no pixel lost.
    static bool isHarmless(int code) {
        return code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
               code == JWRN_NOT_SEQUENTIAL;
    }

    [[noreturn]] static void stop(j_common_ptr common) {
        std::longjmp(static_cast<Decoder*>(common->client_data)->exit_, 1);  // NOLINT(cert-err52-cpp)
    }

    [[noreturn]] void raise() {
        if (errors_.msg_code == JWRN_JPEG_EOF) fail("{}: the JPEG is cut short; copy or export it again", name_);
        char cause[JMSG_LENGTH_MAX];
        errors_.format_message(reinterpret_cast<j_common_ptr>(&info), cause);
        fail("{}: the JPEG cannot be decoded ({}); copy or export it again", name_, cause);
    }

    const std::string& name_;
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf exit_{};
};

// The Orientation tag of an EXIF block, which is a TIFF file; 1 (upright) if it has none.
unsigned exifOrientation(std::string_view tiff) {
    const bool bigEndian = tiff.starts_with("MM");
    const auto read = [&](std::size_t at, std::size_t size) {
        unsigned value = 0;
        for (std::size_t i = 0; i < size && at + size <= tiff.size(); ++i) {
            value = value << 8 | static_cast<std::uint8_t>(tiff[at + (bigEndian ? i : size - 1 - i)]);
        }
        return value;
    };
    constexpr unsigned orientationTag = 0x112;
    const std::size_t directory = read(4, 4);
    for (std::size_t i = 0, count = read(directory, 2); i < count; ++i) {
        const std::size_t entry = directory + 2 + 12 * i;
        if (read(entry, 2) == orientationTag) return read(entry + 8, 2);
    }
    return 1;
}

unsigned orientationOf(const jpeg_decompress_struct& info) {
    constexpr std::string_view signature("Exif\0\0", 6);
    for (const auto* marker = info.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (data.starts_with(signature)) return exifOrientation(data.substr(signature.size()));
    }
    return 1;
}

Pixels upright(Pixels stored, unsigned orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    const bool transpose = orientation >= 5;
    const bool flipX = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool flipY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Pixels shown{transpose ? stored.height : stored.width, transpose ? stored.width : stored.height,
                 std::vector<std::uint8_t>(stored.rgba.size())};
    std::uint8_t* out = shown.rgba.data();
    for (int y = 0; y < shown.height; ++y) {
        for (int x = 0; x < shown.width; ++x, out += 4) {
            const int across = transpose ? y : x, down = transpose ? x : y;
            const std::size_t column = flipX ? stored.width - 1 - across : across;
            const std::size_t row = flipY ? stored.height - 1 - down : down;
            std::memcpy(out, &stored.rgba[4 * (row * stored.width + column)], 4);
        }
    }
    return shown;
}

// Files with Adobe's marker, which is nearly all, store 255 for no ink.
void cmykToRgba(std::span<std::uint8_t> pixels, bool adobe) {
    const int invert = adobe ? 0 : 255;
    for (std::size_t i = 0; i < pixels.size(); i += 4) {
        const int light = pixels[i + 3] ^ invert;
        for (std::size_t c = i; c < i + 3; ++c) {
            pixels[c] = static_cast<std::uint8_t>(((pixels[c] ^ invert) * light + 127) / 255);
        }
        pixels[i + 3] = 255;
    }
}

}  // namespace

std::uint64_t countJpegPixels(std::string_view bytes, const std::string& name, int maxSide) {
    Decoder decoder(name);
    decoder.readHeader(bytes, maxSide);
    return std::uint64_t{decoder.info.image_width} * decoder.info.image_height;
}

Pixels decodeJpeg(std::string_view bytes, const std::string& name, int maxSide, ImageTurning turning) {
    Decoder decoder(name);
    jpeg_decompress_struct& info = decoder.info;
    decoder.readHeader(bytes, maxSide);
    const bool cmyk = info.jpeg_color_space == JCS_CMYK || info.jpeg_color_space == JCS_YCCK;
    info.out_color_space = cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    decoder.call([&] { jpeg_start_decompress(&info); });

    // Rows are added as they decode, so a small file that claims a huge size touches little memory before it fails.
    Pixels pixels{static_cast<int>(info.output_width), static_cast<int>(info.output_height), {}};
    const std::size_t rowBytes = std::size_t{4} * info.output_width;
    pixels.rgba.reserve(rowBytes * info.output_height);
    for (std::size_t y = 0; y < info.output_height; ++y) {
        pixels.rgba.resize(rowBytes * (y + 1));
        JSAMPROW row = &pixels.rgba[rowBytes * y];
        decoder.call([&] { jpeg_read_scanlines(&info, &row, 1); });
    }
    if (cmyk) cmykToRgba(pixels.rgba, info.saw_Adobe_marker != 0);
    if (turning == ImageTurning::AsStored) return pixels;
    return upright(std::move(pixels), orientationOf(info));
}

}  // namespace corsac::formats
