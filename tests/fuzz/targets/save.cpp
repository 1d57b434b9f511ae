#include "fuzz/targets.hpp"

#include "storage/format.hpp"

void corsac::fuzz::save(std::string_view bytes) {
    const storage::Graph data = storage::decode(bytes);
    try {
        const std::string text = storage::encode(data);
        require(storage::encode(storage::decode(text)) == text, "saving and loading change nothing");
    } catch (const Error&) {
        require(false, "what loads can be saved and loaded again");
    }
}
