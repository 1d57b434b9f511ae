#include "formats/containers.hpp"

#include "formats/channel_masks.hpp"
#include "formats/texel_reader.hpp"

#include <algorithm>
#include <cstring>

namespace corsac::formats {

namespace {

using namespace std::string_view_literals;

// How a file stores its texels.
struct StoredFormat {
    TexelFormat format;
    bool srgb = false;
    int maskedBytes = 0;  // of a pixel that `masks` turn into Rgba8, or 0 if it is kept as it is
    ChannelMasks::Masks masks{};

    std::uint64_t rowBytes(int width) const { return maskedBytes ? maskedBytes * width : format.bytesOf(width, 1); }
};

StoredFormat storedAsRgb(int bytes, bool srgb = false) {
    return {{}, srgb, bytes, {0xff, 0xff00, 0xff0000, bytes == 4 ? 0xff000000 : 0}};
}

StoredFormat storedAsBgr(int bytes, bool hasAlpha, bool srgb = false) {
    return {{}, srgb, bytes, {0xff0000, 0xff00, 0xff, hasAlpha ? 0xff000000 : 0}};
}

// Fills a texture from a file, one layer of one level at a time.
class ContainerReader : public TexelReader {
public:
    using TexelReader::TexelReader;

    [[noreturn]] void unknownFormat(std::uint64_t number) const {
        unsupported(fmt::format("the texel format {}", number), "export it as BC1 to BC7, or as RGBA");
    }

    // With 0 `layers`, it is not an array.
    void setKind(int depth, int layers, int faces) {
        if (int(depth > 1) + int(layers > 1) + int(faces > 1) > 1)
            unsupported("an array of cube maps or of volumes", "export each to a file of its own");
        using enum TextureKind;
        texels.kind = faces > 1 ? Cube : depth > 1 ? Volume : layers > 0 ? Array : Image;
        texels.layers = std::max({depth, layers, faces, 1});
    }

    // Call it once the header is read. Unless the file is `deflated`, it must be long enough for what that claims.
    void start(const StoredFormat& format, bool deflated = false) {
        stored_ = format;
        texels.format = format.format, texels.srgb = format.srgb;
        texels.levels = std::max(texels.levels, 1);
        check(texels);
        if (!deflated) bytesAt(0, texels.offsetOf(texels.levels) / (format.maskedBytes ? 4 : 1));
        texels.bytes.reserve(texels.offsetOf(texels.levels));
    }

    std::uint64_t storedBytes(int level, int rowAlignment = 1) const {
        if (texels.format.isCompressed()) return texels.layerBytes(level);
        const std::uint64_t row = stored_.rowBytes(texels.widthAt(level));
        return (row + rowAlignment - 1) / rowAlignment * rowAlignment * texels.heightAt(level);
    }

    void copyLayer(std::string_view from, int level, int layer) {
        const std::uint64_t offset = texels.offsetOf(level, layer), bytes = texels.layerBytes(level);
        texels.bytes.resize(std::max<std::size_t>(texels.bytes.size(), offset + bytes));
        std::uint8_t* to = &texels.bytes[offset];
        const std::size_t rows = texels.format.isCompressed() ? 1 : texels.heightAt(level), row = bytes / rows;
        const ChannelMasks unpack(stored_.masks);
        for (std::size_t y = 0; y < rows; ++y, to += row) {
            const char* source = from.data() + y * (from.size() / rows);
            if (!stored_.maskedBytes) std::memcpy(to, source, row);
            for (std::size_t at = 0; stored_.maskedBytes && at < row; at += 4, source += stored_.maskedBytes) {
                std::uint32_t bits = 0;
                std::memcpy(&bits, source, stored_.maskedBytes);
                std::memcpy(to + at, unpack(bits).data(), 4);
            }
        }
    }

    // Gives where the last of them ends.
    std::uint64_t copyLevel(std::uint64_t at, int level, int rowAlignment = 1) {
        const std::uint64_t bytes = storedBytes(level, rowAlignment);
        for (int layer = 0; layer < texels.layersAt(level); ++layer, at += bytes)
            copyLayer(bytesAt(at, bytes), level, layer);
        return at;
    }

    Texels texels;

private:
    StoredFormat stored_;
};

StoredFormat fromDxgi(const ContainerReader& file, std::uint64_t number) {
    switch (number) {
    case 2: return {PixelFormat::Rgba32f};
    case 10: return {PixelFormat::Rgba16f};
    case 11: return {PixelFormat::Rgba16};
    case 16: return {PixelFormat::Rg32f};
    case 24: return {PixelFormat::Rgb10a2};
    case 26: return {PixelFormat::Rg11b10f};
    case 27 ... 29: return {PixelFormat::Rgba8, number == 29};
    case 34: return {PixelFormat::Rg16f};
    case 35: return {PixelFormat::Rg16};
    case 41: return {PixelFormat::R32f};
    case 49: return {PixelFormat::Rg8};
    case 54: return {PixelFormat::R16f};
    case 56: return {PixelFormat::R16};
    case 61: return {PixelFormat::R8};
    case 70 ... 72: return {Codec::Bc1, number == 72};
    case 73 ... 75: return {Codec::Bc2, number == 75};
    case 76 ... 78: return {Codec::Bc3, number == 78};
    case 79 ... 80: return {Codec::Bc4};
    case 81: return {Codec::Bc4Signed};
    case 82 ... 83: return {Codec::Bc5};
    case 84: return {Codec::Bc5Signed};
    case 85: return {PixelFormat::Rgb565};
    case 86: return {{}, false, 2, {0x7c00, 0x3e0, 0x1f, 0x8000}};
    case 87:
    case 90 ... 91: return storedAsBgr(4, true, number == 91);
    case 88:
    case 92 ... 93: return storedAsBgr(4, false, number == 93);
    case 94 ... 95: return {Codec::Bc6h};
    case 96: return {Codec::Bc6hSigned};
    case 97 ... 99: return {Codec::Bc7, number == 99};
    case 115: return {{}, false, 2, {0xf00, 0xf0, 0xf, 0xf000}};
    default: file.unknownFormat(number);
    }
}

// Of a DDS file with no DX10 header.
StoredFormat fromOldDds(const ContainerReader& file) {
    constexpr std::uint64_t hasAlpha = 0x3, hasCode = 0x4, isGrey = 0x20000;
    const std::uint64_t flags = file.numberAt(80);
    if (flags & hasCode) {
        // By the codes and numbers of Direct3D 9.
        constexpr std::array<std::pair<std::string_view, int>, 18> dxgi{{{"DXT1", 71},
                                                                         {"DXT2", 74},
                                                                         {"DXT3", 74},
                                                                         {"DXT4", 77},
                                                                         {"DXT5", 77},
                                                                         {"ATI1", 80},
                                                                         {"BC4U", 80},
                                                                         {"BC4S", 81},
                                                                         {"ATI2", 83},
                                                                         {"BC5U", 83},
                                                                         {"BC5S", 84},
                                                                         {"\x24\0\0\0"sv, 11},
                                                                         {"\x6f\0\0\0"sv, 54},
                                                                         {"\x70\0\0\0"sv, 34},
                                                                         {"\x71\0\0\0"sv, 10},
                                                                         {"\x72\0\0\0"sv, 41},
                                                                         {"\x73\0\0\0"sv, 16},
                                                                         {"\x74\0\0\0"sv, 2}}};
        for (const auto& [code, number] : dxgi)
            if (file.bytesAt(84, 4) == code) return fromDxgi(file, number);
        file.unknownFormat(file.numberAt(84));
    }
    const int bits = file.countAt(88);
    if (bits % 8 != 0 || bits < 8 || bits > 32) file.damaged(fmt::format("its pixels have {} bits", bits));
    const auto mask = [&](int at) { return std::uint32_t(file.numberAt(at)); };
    if (bits == 32 && mask(92) == 0xffff && mask(96) == 0xffff0000) return {PixelFormat::Rg16};
    if (bits == 32 && mask(92) == 0x3ff && mask(96) == 0xffc00) return {PixelFormat::Rgb10a2};
    if (bits == 16 && mask(92) == 0xffff) return {PixelFormat::R16};
    const bool grey = flags & isGrey;
    return {
        {}, false, bits / 8, {mask(92), mask(grey ? 92 : 96), mask(grey ? 92 : 100), flags & hasAlpha ? mask(104) : 0}};
}

void readDds(ContainerReader& file) {
    constexpr std::uint64_t cubeMap = 0x200, volume = 0x200000, extendedCubeMap = 0x4, extendedVolume = 4;
    Texels& texels = file.texels;
    texels.height = file.countAt(12), texels.width = file.countAt(16), texels.levels = file.countAt(28);
    const std::string_view code = file.bytesAt(84, 4);
    const bool extended = code == "DX10";
    if (extended) {
        const int layers = file.countAt(140);
        file.setKind(file.numberAt(132) == extendedVolume ? file.countAt(24) : 1, layers > 1 ? layers : 0,
                     file.numberAt(136) & extendedCubeMap ? 6 : 1);
    } else {
        const std::uint64_t caps = file.numberAt(112);
        file.setKind(caps & volume ? file.countAt(24) : 1, 0, caps & cubeMap ? 6 : 1);
    }
    texels.premultiplied = extended ? (file.numberAt(144) & 7) == 2 : code == "DXT2" || code == "DXT4";
    file.start(extended ? fromDxgi(file, file.numberAt(128)) : fromOldDds(file));
    std::uint64_t at = extended ? 148 : 128;
    if (texels.kind == TextureKind::Volume) {
        for (int level = 0; level < texels.levels; ++level) at = file.copyLevel(at, level);
        return;
    }
    for (int layer = 0; layer < texels.layers; ++layer)
        for (int level = 0; level < texels.levels; at += file.storedBytes(level++))
            file.copyLayer(file.bytesAt(at, file.storedBytes(level)), level, layer);
}

StoredFormat fromOpenGl(const ContainerReader& file) {
    constexpr std::uint64_t unsignedByte = 0x1401;
    const std::uint64_t type = file.numberAt(16), order = file.numberAt(24), number = file.numberAt(28);
    if (type == unsignedByte) {
        const bool srgb = number >= 0x8c40 && number <= 0x8c43;
        switch (order) {
        case 0x1903: return {PixelFormat::R8};
        case 0x8227: return {PixelFormat::Rg8};
        case 0x1907: return storedAsRgb(3, srgb);
        case 0x1908: return {PixelFormat::Rgba8, srgb};
        case 0x80e0: return storedAsBgr(3, false, srgb);
        case 0x80e1: return storedAsBgr(4, true, srgb);
        case 0x1909: return {{}, false, 1, {0xff, 0xff, 0xff, 0}};
        case 0x190a: return {{}, false, 2, {0xff, 0xff, 0xff, 0xff00}};
        default: file.unknownFormat(order);
        }
    }
    if (type != 0 && file.bigEndian) file.unsupported("big-endian pixels", "export it again on this machine");
    constexpr std::array s3tc{Codec::Bc1, Codec::Bc1, Codec::Bc2, Codec::Bc3};
    constexpr std::array pvrtc{Codec::PvrtcRgb4, Codec::PvrtcRgb2, Codec::PvrtcRgba4, Codec::PvrtcRgba2};
    switch (number) {
    case 0x822a: return {PixelFormat::R16};
    case 0x822c: return {PixelFormat::Rg16};
    case 0x805b: return {PixelFormat::Rgba16};
    case 0x822d: return {PixelFormat::R16f};
    case 0x822f: return {PixelFormat::Rg16f};
    case 0x881a: return {PixelFormat::Rgba16f};
    case 0x822e: return {PixelFormat::R32f};
    case 0x8230: return {PixelFormat::Rg32f};
    case 0x8814: return {PixelFormat::Rgba32f};
    case 0x8056: return {PixelFormat::Rgba4};
    case 0x8057: return {PixelFormat::Rgb5a1};
    case 0x8d62: return {PixelFormat::Rgb565};
    case 0x8059: return {PixelFormat::Rgb10a2};
    case 0x8c3a: return {PixelFormat::Rg11b10f};
    case 0x83f0 ... 0x83f3: return {s3tc[number - 0x83f0]};
    case 0x8c4c ... 0x8c4f: return {s3tc[number - 0x8c4c], true};
    case 0x8dbb ... 0x8dbe: return {Codec(int(Codec::Bc4) + number - 0x8dbb)};
    case 0x8e8c ... 0x8e8d: return {Codec::Bc7, number == 0x8e8d};
    case 0x8e8e: return {Codec::Bc6hSigned};
    case 0x8e8f: return {Codec::Bc6h};
    case 0x8d64: return {Codec::Etc1};
    case 0x9270 ... 0x9273: return {Codec(int(Codec::EacR) + number - 0x9270)};
    case 0x9274 ... 0x9279: return {Codec(int(Codec::Etc2Rgb) + (number - 0x9274) / 2), number % 2 == 1};
    case 0x8c00 ... 0x8c03: return {pvrtc[number - 0x8c00]};
    case 0x93b0 ... 0x93bd: return {{Codec::Astc, int(number - 0x93b0)}};
    case 0x93d0 ... 0x93dd: return {{Codec::Astc, int(number - 0x93d0)}, true};
    default: file.unknownFormat(number);
    }
}

void readKtx(ContainerReader& file) {
    file.bigEndian = file.numberAt(12) == 0x01020304;
    Texels& texels = file.texels;
    texels.width = file.countAt(36), texels.height = std::max(file.countAt(40), 1), texels.levels = file.countAt(56);
    file.setKind(file.countAt(44), file.countAt(48), file.countAt(52));
    file.start(fromOpenGl(file));
    // Each level follows its own size.
    std::uint64_t at = 64 + file.numberAt(60);
    for (int level = 0; level < texels.levels; ++level) at = file.copyLevel(at + 4, level, 4);
}

StoredFormat fromVulkan(const ContainerReader& file, std::uint64_t number) {
    switch (number) {
    case 0: file.unsupported("Basis Universal texels", "transcode it to BC7, as `ktx transcode` does");
    case 2: return {PixelFormat::Rgba4};
    case 4: return {PixelFormat::Rgb565};
    case 6: return {PixelFormat::Rgb5a1};
    case 9:
    case 15: return {PixelFormat::R8};
    case 16:
    case 22: return {PixelFormat::Rg8};
    case 23:
    case 29: return storedAsRgb(3, number == 29);
    case 30:
    case 36: return storedAsBgr(3, false, number == 36);
    case 37:
    case 43: return {PixelFormat::Rgba8, number == 43};
    case 44:
    case 50: return storedAsBgr(4, true, number == 50);
    case 64: return {PixelFormat::Rgb10a2};
    case 70: return {PixelFormat::R16};
    case 76: return {PixelFormat::R16f};
    case 77: return {PixelFormat::Rg16};
    case 83: return {PixelFormat::Rg16f};
    case 91: return {PixelFormat::Rgba16};
    case 97: return {PixelFormat::Rgba16f};
    case 100: return {PixelFormat::R32f};
    case 103: return {PixelFormat::Rg32f};
    case 109: return {PixelFormat::Rgba32f};
    case 122: return {PixelFormat::Rg11b10f};
    case 131 ... 132: return {Codec::Bc1, number == 132};
    case 133 ... 138: return {Codec(int(Codec::Bc1) + (number - 133) / 2), number % 2 == 0};
    case 139 ... 144: return {Codec(int(Codec::Bc4) + number - 139)};
    case 145 ... 146: return {Codec::Bc7, number == 146};
    case 147 ... 152: return {Codec(int(Codec::Etc2Rgb) + (number - 147) / 2), number % 2 == 0};
    case 153 ... 156: return {Codec(int(Codec::EacR) + number - 153)};
    case 157 ... 184: return {{Codec::Astc, int(number - 157) / 2}, number % 2 == 0};
    default: file.unknownFormat(number);
    }
}

void readKtx2(ContainerReader& file) {
    constexpr std::uint64_t zstandard = 2, zlib = 3;
    Texels& texels = file.texels;
    texels.width = file.countAt(20), texels.height = std::max(file.countAt(24), 1), texels.levels = file.countAt(40);
    file.setKind(file.countAt(28), file.countAt(32), file.countAt(36));
    const std::uint64_t scheme = file.numberAt(44);
    file.start(fromVulkan(file, file.numberAt(12)), scheme != 0);
    if (scheme != 0 && scheme != zstandard && scheme != zlib)
        file.unsupported(fmt::format("the supercompression {}", scheme), "export it with Zstandard, or with none");
    if (file.numberAt(52) >= 16) texels.premultiplied = file.numberAt(file.numberAt(48) + 15, 1) & 1;
    for (int level = 0; level < texels.levels; ++level) {
        const std::uint64_t entry = 80 + 24 * level, at = file.numberAt(entry, 8);
        const std::string_view packed = file.bytesAt(at, file.numberAt(entry + 8, 8));
        if (scheme == 0) {
            file.copyLevel(at, level);
            continue;
        }
        const std::uint64_t each = file.storedBytes(level), all = each * texels.layersAt(level);
        const std::string bytes =
            file.decompress(packed, scheme == zlib ? data::Compression::Zlib : data::Compression::Zstd, all);
        for (int layer = 0; layer < texels.layersAt(level); ++layer)
            file.copyLayer(std::string_view(bytes).substr(layer * each, each), level, layer);
    }
}

void readPkm(ContainerReader& file) {
    using enum Codec;
    constexpr std::array codecs{Etc1, Etc2Rgb, Etc2Rgba, Etc2Rgba, Etc2Rgba1, EacR, EacRg, EacRSigned, EacRgSigned};
    file.bigEndian = true;
    const std::uint64_t number = file.numberAt(6, 2);
    if (number >= codecs.size()) file.unknownFormat(number);
    file.texels.width = file.countAt(12, 2), file.texels.height = file.countAt(14, 2);
    file.start({codecs[number]});
    file.copyLevel(16, 0);
}

void readAstc(ContainerReader& file) {
    const auto format = TexelFormat::named(fmt::format("astc{}x{}", file.numberAt(4, 1), file.numberAt(5, 1)));
    if (!format || file.numberAt(6, 1) != 1) file.unsupported("blocks of an unknown size", "export it with 2D blocks");
    file.texels.width = file.countAt(7, 3), file.texels.height = file.countAt(10, 3);
    file.setKind(file.countAt(13, 3), 0, 1);
    file.start({*format});
    file.copyLevel(16, 0);
}

StoredFormat fromPvr(const ContainerReader& file) {
    constexpr std::array<std::uint64_t, 4> signedTypes{1, 3, 5, 7};
    const std::uint64_t number = file.numberAt(8, 8);
    const bool srgb = file.numberAt(16) == 1, isSigned = std::ranges::count(signedTypes, file.numberAt(20)) != 0;
    const auto either = [&](Codec codec) { return StoredFormat{Codec(int(codec) + int(isSigned))}; };
    if (file.bytesAt(8, 8) == "rgba\10\10\10\10") return {PixelFormat::Rgba8, srgb};
    if (file.bytesAt(8, 8) == "rgb\0\10\10\10\0"sv) return storedAsRgb(3, srgb);
    switch (number) {
    case 0 ... 3: return {Codec(int(Codec::PvrtcRgb2) + number), srgb};
    case 6: return {Codec::Etc1, srgb};
    case 7 ... 11: return {Codec(int(Codec::Bc1) + (number - 6) / 2), srgb};
    case 12: return either(Codec::Bc4);
    case 13: return either(Codec::Bc5);
    case 14: return either(Codec::Bc6h);
    case 15: return {Codec::Bc7, srgb};
    case 22: return {Codec::Etc2Rgb, srgb};
    case 23: return {Codec::Etc2Rgba, srgb};
    case 24: return {Codec::Etc2Rgba1, srgb};
    case 25: return either(Codec::EacR);
    case 26: return either(Codec::EacRg);
    case 27 ... 40: return {{Codec::Astc, int(number - 27)}, srgb};
    default: file.unknownFormat(number);
    }
}

void readPvr(ContainerReader& file) {
    file.bigEndian = file.bytesAt(0, 1) != "P";
    Texels& texels = file.texels;
    texels.height = file.countAt(24), texels.width = file.countAt(28), texels.levels = file.countAt(44);
    texels.premultiplied = file.numberAt(4) & 2;
    file.setKind(file.countAt(32), file.countAt(36) > 1 ? file.countAt(36) : 0, file.countAt(40));
    file.start(fromPvr(file));
    std::uint64_t at = 52 + file.numberAt(48);
    for (int level = 0; level < texels.levels; ++level) at = file.copyLevel(at, level);
}

// Version 2, whose signature is not at its start.
void readOldPvr(ContainerReader& file) {
    Texels& texels = file.texels;
    texels.height = file.countAt(4), texels.width = file.countAt(8), texels.levels = std::min(file.countAt(12), 32) + 1;
    const std::uint64_t number = file.numberAt(16, 1);
    const int alpha = file.numberAt(40) != 0;
    switch (number) {
    case 0x18 ... 0x19: file.start({Codec(int(Codec::PvrtcRgb2) + 2 * (number - 0x18) + alpha)}); break;
    case 0x20 ... 0x24: file.start({Codec(int(Codec::Bc1) + (number - 0x1f) / 2)}); break;
    case 0x36: file.start({Codec::Etc1}); break;
    default: file.unknownFormat(number);
    }
    std::uint64_t at = 52;
    for (int level = 0; level < texels.levels; ++level) at = file.copyLevel(at, level);
}

struct Container {
    const char* name;
    std::string_view signature;
    void (*read)(ContainerReader&);
    std::size_t signatureAt = 0;
};

const Container* containerOf(std::string_view bytes) {
    static constexpr std::array<Container, 9> containers{{
        {"DDS", "DDS \x7c", readDds},
        {"KTX", "\xabKTX 11\xbb", readKtx},
        {"KTX", "\xabKTX 20\xbb", readKtx2},
        {"PKM", "PKM 10", readPkm},
        {"PKM", "PKM 20", readPkm},
        {"ASTC", "\x13\xab\xa1\x5c", readAstc},
        {"PVR", "PVR\3", readPvr},
        {"PVR", "\3RVP", readPvr},
        {"PVR", "PVR!", readOldPvr, 44},
    }};
    for (const Container& container : containers)
        if (bytes.substr(std::min(container.signatureAt, bytes.size())).starts_with(container.signature) &&
            (container.signatureAt == 0 || bytes.starts_with("\x34\0\0\0"sv)))
            return &container;
    return nullptr;
}

}  // namespace

bool isContainer(std::string_view bytes) { return containerOf(bytes) != nullptr; }

Texels parseContainer(std::string_view bytes, const std::string& name, int maxSide) {
    const Container* container = containerOf(bytes);
    if (!container) fail("{}: it is not a DDS, KTX, PKM, PVR or ASTC file; export it as one of those", name);
    ContainerReader file(bytes, name, container->name, maxSide);
    container->read(file);
    return std::move(file.texels);
}

}  // namespace corsac::formats
