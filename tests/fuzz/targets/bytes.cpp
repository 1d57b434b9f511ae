#include "fuzz/targets.hpp"

#include "files/names.hpp"

#include <corsac/data.hpp>
#include <corsac/error.hpp>

void corsac::fuzz::bytes(std::string_view bytes) {
    constexpr int limit = 1 << 20;
    const char kind = bytes.empty() ? '\0' : bytes[0];
    bytes.remove_prefix(bytes.empty() ? 0 : 1);
    if (kind >= '0' && kind <= '5') {
        require(data::decompress(bytes, static_cast<data::Compression>(kind - '0'), limit).size() <= limit,
                "it keeps to the limit");
    } else if (kind == 'b' || kind == 'h') {
        const data::Encoding encoding = kind == 'b' ? data::Encoding::Base64 : data::Encoding::Hex;
        require(data::decode(data::encode(bytes, encoding), encoding) == bytes, "it reads back the same");
        data::decode(bytes, encoding);
    } else if (kind == 'p') {
        std::string why;
        const std::optional<std::string> name = files::confinedName(bytes, why);
        if (!name) throw Error(why);
        require(("/" + *name + "/").find("/../") == std::string::npos && !name->starts_with('/') &&
                    name->find_first_of("\\:") == std::string::npos,
                "the name stays inside");
    } else {
        const std::string_view format = bytes.substr(0, bytes.find('\n'));
        const data::Unpacked unpacked = data::unpack(format, bytes, std::min(format.size() + 1, bytes.size()));
        require(unpacked.end <= bytes.size(), "it ends inside the bytes");
        data::pack(format, unpacked.fields);
    }
}
