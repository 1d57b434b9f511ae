#include "formats/rasters.hpp"

#include <csetjmp>
#include <cstdio>
#include <new>

#include <jpeglib.h>

namespace corsac::formats {

namespace {

// libjpeg reports errors by longjmp, so what must be destroyed is kept here, outside the function that it leaves.
struct JpegOutput {
    // With a valid picture, only memory can run out. Gives false if it does.
    bool write(const Pixels& pixels, int quality) {
        info.err = jpeg_std_error(&errors);
        info.client_data = this;
        errors.error_exit = [](j_common_ptr common) { of(common->client_data).stop(); };
        if (setjmp(exit) != 0) return false;  // NOLINT(cert-err52-cpp)
        jpeg_create_compress(&info);
        destination.init_destination = [](j_compress_ptr self) { of(self->client_data).grow(); };
        destination.empty_output_buffer = [](j_compress_ptr self) -> boolean { return of(self->client_data).grow(); };
        destination.term_destination = [](j_compress_ptr /*self*/) {};
        info.dest = &destination;
        info.image_width = pixels.width;
        info.image_height = pixels.height;
        info.input_components = 4;
        info.in_color_space = JCS_EXT_RGBX;
        jpeg_set_defaults(&info);
        jpeg_set_quality(&info, quality, TRUE);
        jpeg_start_compress(&info, TRUE);
        while (info.next_scanline < info.image_height) {
            auto* row =
                const_cast<std::uint8_t*>(pixels.rgba.data()) + std::size_t{4} * pixels.width * info.next_scanline;
            jpeg_write_scanlines(&info, &row, 1);
        }
        jpeg_finish_compress(&info);
        bytes.resize(bytes.size() - destination.free_in_buffer);
        return true;
    }

    boolean grow() {
        const std::size_t used = bytes.size();
        try {
            bytes.resize(2 * used + 4096);
        } catch (const std::bad_alloc&) {  // the size shows it
        }
        if (bytes.size() == used) stop();
        destination.next_output_byte = reinterpret_cast<JOCTET*>(bytes.data() + used);
        destination.free_in_buffer = bytes.size() - used;
        return TRUE;
    }

    static JpegOutput& of(void* self) { return *static_cast<JpegOutput*>(self); }
    [[noreturn]] void stop() { std::longjmp(exit, 1); }  // NOLINT(cert-err52-cpp)

    jpeg_compress_struct info{};
    jpeg_error_mgr errors{};
    jpeg_destination_mgr destination{};
    std::jmp_buf exit{};
    std::string bytes;
};

}  // namespace

std::string encodeJpeg(const Pixels& pixels, int quality) {
    JpegOutput output;
    const bool isWritten = output.write(pixels, quality);
    jpeg_destroy_compress(&output.info);
    if (!isWritten) throw std::bad_alloc();
    return std::move(output.bytes);
}

}  // namespace corsac::formats
