#include <corsac/data.hpp>

#include <md5.h>
#include <sha1.h>
#include <sha2.h>
#include <xxhash.h>
#include <zlib.h>

namespace corsac::data {

namespace {

template <class Context, class Update, class Finish>
std::string digestBy(std::string_view bytes, std::size_t size, void (*start)(Context*), Update update, Finish finish) {
    Context context;
    std::string result(size, '\0');
    start(&context);
    if (!bytes.empty()) update(&context, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    finish(reinterpret_cast<std::uint8_t*>(result.data()), &context);
    return result;
}

std::string bigEndian(std::uint64_t number, int size) {
    std::string bytes;
    while (size-- > 0) bytes += static_cast<char>(number >> 8 * size);
    return bytes;
}

}  // namespace

std::string digest(std::string_view bytes, Hash algorithm) {
    switch (algorithm) {
    case Hash::Md5: return digestBy(bytes, MD5_DIGEST_LENGTH, MD5Init, MD5Update, MD5Final);
    case Hash::Sha1: return digestBy(bytes, SHA1_DIGEST_LENGTH, SHA1Init, SHA1Update, SHA1Final);
    case Hash::Sha224: return digestBy(bytes, SHA224_DIGEST_LENGTH, SHA224Init, SHA224Update, SHA224Final);
    case Hash::Sha256: return digestBy(bytes, SHA256_DIGEST_LENGTH, SHA256Init, SHA256Update, SHA256Final);
    case Hash::Sha384: return digestBy(bytes, SHA384_DIGEST_LENGTH, SHA384Init, SHA384Update, SHA384Final);
    case Hash::Sha512: return digestBy(bytes, SHA512_DIGEST_LENGTH, SHA512Init, SHA512Update, SHA512Final);
    case Hash::Crc32: return bigEndian(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()), 4);
    case Hash::Xxh3: break;
    }
    return bigEndian(XXH3_64bits(bytes.data(), bytes.size()), 8);
}

std::string hash(std::string_view bytes, Hash algorithm) { return encode(digest(bytes, algorithm), Encoding::Hex); }

}  // namespace corsac::data
