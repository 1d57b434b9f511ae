#include <corsac/data.hpp>

#include "base/fail.hpp"
#include "base/packing.hpp"
#include "data/lenient.hpp"

#define ZLIB_CONST
#include <lz4.h>
#include <lz4frame.h>
#include <lz4hc.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>

namespace corsac::data {

namespace {

struct Method {
    const char* name;
    int lowest, usual, highest;  // level
    int windowBits;              // by which zlib knows the format
};

constexpr std::array<Method, 6> methods{{{"deflate", 0, 6, 9, -15},
                                         {"zlib", 0, 6, 9, 15},
                                         {"gzip", 0, 6, 9, 31},
                                         {"zstd", 1, 3, 19, 0},
                                         {"lz4", 0, 1, LZ4HC_CLEVEL_MAX, 0},
                                         {"lz4-block", 0, 1, LZ4HC_CLEVEL_MAX, 0}}};

constexpr std::size_t sizeBytes = 4;  // before an LZ4 block

const Method& methodOf(Compression format) { return methods.at(static_cast<std::size_t>(format)); }

// `write` is given room for `bound` bytes, and says how many it used. The rest is never touched.
template <class Write>
std::string within(std::size_t bound, Write write) {
    const auto room = std::make_unique_for_overwrite<char[]>(bound);  // NOLINT(*-avoid-c-arrays)
    return std::string(room.get(), write(room.get(), bound));
}

std::string compressZlib(std::string_view bytes, int windowBits, int level) {
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, windowBits, 8, Z_DEFAULT_STRATEGY) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, deflateEnd);
    // The header would otherwise name the system, and the bytes differ between Linux and Windows.
    gz_header header{.os = 255};
    if (windowBits > MAX_WBITS) deflateSetHeader(&stream, &header);
    return within(deflateBound(&stream, static_cast<uLong>(bytes.size())), [&](char* out, std::size_t room) {
        stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
        stream.avail_in = static_cast<uInt>(bytes.size());
        stream.next_out = reinterpret_cast<Bytef*>(out);
        stream.avail_out = static_cast<uInt>(room);
        if (deflate(&stream, Z_FINISH) != Z_STREAM_END) throw std::bad_alloc();
        return room - stream.avail_out;
    });
}

std::string compressZstd(std::string_view bytes, int level) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    return within(ZSTD_compressBound(bytes.size()), [&](char* out, std::size_t room) {
        const std::size_t size = ZSTD_compress2(context.get(), out, room, bytes.data(), bytes.size());
        if (ZSTD_isError(size)) throw std::bad_alloc();
        return size;
    });
}

std::string compressLz4(std::string_view bytes, int level) {
    const LZ4F_preferences_t preferences{
        .frameInfo = {.contentChecksumFlag = LZ4F_contentChecksumEnabled, .contentSize = bytes.size()},
        .compressionLevel = level};
    return within(LZ4F_compressFrameBound(bytes.size(), &preferences), [&](char* out, std::size_t room) {
        const std::size_t size = LZ4F_compressFrame(out, room, bytes.data(), bytes.size(), &preferences);
        if (LZ4F_isError(size)) throw std::bad_alloc();
        return size;
    });
}

std::string compressLz4Block(std::string_view bytes, int level) {
    const int size = static_cast<int>(bytes.size()), bound = LZ4_compressBound(size);
    return within(sizeBytes + bound, [&](char* out, std::size_t /*room*/) {
        Packer header;
        header.addFixed(size, sizeBytes);
        out += header.bytes.copy(out, sizeBytes);
        const int used = level < 3 ? LZ4_compress_default(bytes.data(), out, size, bound)
                                   : LZ4_compress_HC(bytes.data(), out, size, bound, level);
        if (used <= 0) throw std::bad_alloc();
        return sizeBytes + used;
    });
}

class Unpacking {
public:
    Unpacking(std::string_view bytes, Compression format, std::size_t limit)
        : rest_(bytes), method_(methodOf(format)), limit_(limit) {}

    // Several gzip members, or frames of the other formats, may follow each other.
    std::string zlib(bool ignoresRest = false) {
        z_stream stream{};
        if (inflateInit2(&stream, method_.windowBits) != Z_OK) throw std::bad_alloc();
        const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
        const bool hasMembers = method_.windowBits > MAX_WBITS;
        return run(hasMembers, [&](char* out, std::size_t room) {
            stream.next_in = reinterpret_cast<const Bytef*>(rest_.data());
            stream.avail_in = static_cast<uInt>(rest_.size());
            stream.next_out = reinterpret_cast<Bytef*>(out);
            stream.avail_out = static_cast<uInt>(room);
            const int status = inflate(&stream, Z_NO_FLUSH);
            if (status == Z_MEM_ERROR) throw std::bad_alloc();
            if (status == Z_DATA_ERROR || status == Z_NEED_DICT)
                refuse(stream.msg ? stream.msg : "it needs a dictionary");
            const Step step{rest_.size() - stream.avail_in, room - stream.avail_out, status == Z_STREAM_END};
            if (step.isEnd && ignoresRest) return Step{rest_.size(), step.made, true};
            if (step.isEnd) inflateReset(&stream);
            return step;
        });
    }

    std::string zstd() {
        const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
        if (!context) throw std::bad_alloc();
        if (const auto claimed = ZSTD_getFrameContentSize(rest_.data(), rest_.size()); claimed < ZSTD_CONTENTSIZE_ERROR)
            checkSize(claimed);
        return run(true, [&](char* out, std::size_t room) {
            ZSTD_inBuffer from{rest_.data(), rest_.size(), 0};
            ZSTD_outBuffer to{out, room, 0};
            const std::size_t status = ZSTD_decompressStream(context.get(), &to, &from);
            if (ZSTD_isError(status)) refuse(ZSTD_getErrorName(status));
            return Step{from.pos, to.pos, status == 0};
        });
    }

    std::string lz4() {
        LZ4F_dctx* context = nullptr;
        if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION))) throw std::bad_alloc();
        const std::unique_ptr<LZ4F_dctx, decltype(&LZ4F_freeDecompressionContext)> ending(
            context, LZ4F_freeDecompressionContext);
        return run(true, [&](char* out, std::size_t room) {
            Step step{rest_.size(), room};
            const std::size_t status = LZ4F_decompress(context, out, &step.made, rest_.data(), &step.taken, nullptr);
            if (LZ4F_isError(status)) refuse(LZ4F_getErrorName(status));
            step.isEnd = status == 0;
            return step;
        });
    }

    std::string lz4Block() {
        constexpr std::uint64_t bestRatio = 255;
        Unpacker header(rest_);
        const std::uint64_t size = header.takeFixed(sizeBytes);
        const std::string_view block = header.rest();
        checkSize(size);
        if (header.failed() || size > bestRatio * block.size()) refuse("it is cut short");
        std::string bytes(size, '\0');
        const int room = static_cast<int>(size);
        if (LZ4_decompress_safe(block.data(), bytes.data(), static_cast<int>(block.size()), room) != room)
            refuse("its block makes no sense");
        return bytes;
    }

private:
    struct Step {
        std::size_t taken = 0, made = 0;
        bool isEnd = false;
    };

    // Memory is taken as the bytes come, and not as a header claims.
    template <class Advance>
    std::string run(bool hasMembers, Advance advance) {
        std::string bytes;
        for (std::size_t size = 0;;) {
            if (size == bytes.size()) bytes.resize(std::min(limit_ + 1, std::max(2 * size, 4 * rest_.size() + 256)));
            const Step step = advance(bytes.data() + size, bytes.size() - size);
            rest_.remove_prefix(step.taken);
            size += step.made;
            checkSize(size);
            if (step.isEnd && rest_.empty()) {
                bytes.resize(size);
                return bytes;
            }
            if (step.isEnd && !hasMembers) refuse("other bytes follow its end");
            if (step.taken == 0 && step.made == 0) refuse("it is cut short");
        }
    }

    void checkSize(std::uint64_t size) const {
        if (size > limit_)
            fail("data.decompress: it unpacks to more than the limit of {} bytes; pass a higher limit if you trust it",
                 limit_);
    }

    [[noreturn]] void refuse(const char* cause) const {
        fail("data.decompress: the bytes are not {} data, or are damaged ({}); check their format and that they are "
             "whole",
             method_.name, cause);
    }

    std::string_view rest_;
    const Method& method_;
    std::size_t limit_;
};

}  // namespace

std::string compress(std::string_view bytes, Compression format, std::optional<int> level) {
    const Method& method = methodOf(format);
    const int chosen = level.value_or(method.usual);
    if (chosen < method.lowest || chosen > method.highest)
        fail("data.compress: level is {}; for {}, pass {} to {}", chosen, method.name, method.lowest, method.highest);
    if (bytes.size() > maxBytes) fail("data.compress: the bytes are over the limit of 1 GiB; split them");
    if (format == Compression::Zstd) return compressZstd(bytes, chosen);
    if (format == Compression::Lz4) return compressLz4(bytes, chosen);
    if (format == Compression::Lz4Block) return compressLz4Block(bytes, chosen);
    return compressZlib(bytes, method.windowBits, chosen);
}

std::string decompress(std::string_view bytes, Compression format, std::int64_t limit) {
    if (static_cast<std::uint64_t>(limit) > maxBytes)
        fail("data.decompress: limit is {}; pass 0 to {} bytes", limit, maxBytes);
    if (bytes.size() > maxBytes + maxBytes / 2)
        fail("data.decompress: the bytes are over the limit of 1 GiB; split them");
    Unpacking unpacking(bytes, format, limit);
    if (format == Compression::Zstd) return unpacking.zstd();
    if (format == Compression::Lz4) return unpacking.lz4();
    return format == Compression::Lz4Block ? unpacking.lz4Block() : unpacking.zlib();
}

std::string inflateFirst(std::string_view bytes, Compression format) {
    return Unpacking(bytes.substr(0, maxBytes + maxBytes / 2), format, maxBytes).zlib(true);
}

}  // namespace corsac::data
