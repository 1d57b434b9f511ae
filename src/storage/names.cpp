#include "storage/names.hpp"

#include "base/fail.hpp"

namespace corsac::storage {

namespace {

constexpr std::size_t maxNameBytes = 128;

// What Windows forbids is refused here too, so that saves can move between systems.
bool isAllowed(std::string_view name, std::size_t i) {
    const auto c = static_cast<unsigned char>(name[i]);
    if (c == '.' || c == ' ') return i != 0 && i + 1 != name.size();
    return c >= 0x20 && c != 0x7f && std::string_view(R"(/\:*?"<>|)").find(name[i]) == std::string_view::npos;
}

}  // namespace

std::string tamed(std::string_view text) {
    std::string name(text.substr(0, maxNameBytes));
    for (std::size_t i = 0; i < name.size(); ++i)
        if (!isAllowed(name, i)) name[i] = '_';
    return name.empty() ? "_" : name;
}

void checkName(std::string_view call, const std::string& name) {
    if (tamed(name) != name)
        fail("{}: \"{}\" cannot be a name; use 1 to {} bytes, with no dot or space at either end, no control "
             "character and none of / \\ : * ? \" < > |",
             call, name.substr(0, 40).c_str(), maxNameBytes);
}

}  // namespace corsac::storage
