#pragma once

#include "base/fail.hpp"
#include "formats/model.hpp"

#include <tiny_gltf.h>

#include <map>
#include <span>

namespace corsac::formats::gltf {

// An accessor's elements as floats, which hold every integer that can be a valid index exactly.
struct Elements {
    std::size_t count = 0, width = 0;
    bool whole = false;  // stored as unsigned integers that are not normalised
    std::vector<float> numbers;

    const float* operator[](std::size_t i) const { return &numbers[i * width]; }
};

// A parsed glTF or GLB file. tinygltf checks no reference and no range, so everything is fetched through here.
class Document {
public:
    Document(std::string_view bytes, const ModelSource& source);

    template <class... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... arguments) const {
        fail("{}: {}; export the model again", source.path, fmt::format(cause, std::forward<Args>(arguments)...));
    }

    // `user` is what holds the reference, as in "node 3", and `kind` is what it refers to.
    template <class Item>
    const Item& at(const std::vector<Item>& items, int index, std::string_view user, std::string_view kind) const {
        if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
            refuse("{} refers to {} {}, but the file has {}", user, kind, index, items.size());
        }
        return items[index];
    }

    // Copies a property that is absent, or has as many finite numbers as `into`.
    void copyNumbers(std::span<const double> from, std::span<float> into, std::string_view user,
                     std::string_view property) const;
    std::string_view bufferView(int index, std::string_view user) const;
    // Elements of `width` to `orWidth` finite numbers. They last as long as the document.
    const Elements& accessor(int index, std::string_view user, std::size_t width, std::size_t orWidth = 0);
    // Counts numbers about to be made against a limit, since a small file can ask for any amount.
    void spend(std::size_t numbers);
    std::optional<std::string> readNeighbour(const std::string& name) const;

    const ModelSource& source;
    tinygltf::Model file;  // the `image` of one with a `uri` holds its file's name

private:
    struct Layout {
        int view;
        std::size_t offset;
        int componentType;
        bool normalized;
    };

    void parse(std::string_view bytes);
    std::string_view jsonOfGlb(std::string_view bytes) const;
    static bool readForParser(std::vector<unsigned char>* out, std::string* error, const std::string& name, void* self);
    void checkExtensions() const;
    std::vector<float> readNumbers(const Layout& layout, std::size_t count, std::size_t width, const std::string& user);
    void applySparse(const tinygltf::Accessor& accessor, Elements& elements, const std::string& user);

    std::map<int, Elements> decoded_;
    std::size_t buffers_ = 0, budget_ = 0;
};

}  // namespace corsac::formats::gltf
