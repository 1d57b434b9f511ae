#pragma once

#include "base/fail.hpp"
#include "formats/gltf/survey.hpp"
#include "formats/model_files.hpp"

#include <corsac/error.hpp>

#include <tiny_gltf.h>

#include <deque>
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

// The elements of a morph target's accessor that are not zero, each with its index.
using Changes = std::vector<std::pair<std::uint32_t, std::array<float, 3>>>;

// The bytes of a URI that starts with "data:", or none if it is not base64.
std::string decodeDataUri(std::string_view uri);

// A parsed glTF or GLB file. tinygltf checks no reference and no range, so everything is fetched through here.
class Document {
public:
    static constexpr std::size_t maxElements = std::size_t{1} << 24;

    // `bytes` must outlive it.
    Document(std::string_view bytes, ModelFiles& files);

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

    // As `at`, but a reference that leads nowhere gives null, and a warning that goes on with `outcome`.
    template <class Item>
    const Item* find(const std::vector<Item>& items, int index, std::string_view user, std::string_view kind,
                     std::string_view outcome) const {
        const Item* item = nullptr;
        tolerate(outcome, [&] { item = &at(items, index, user, kind); });
        return item;
    }

    // Runs `body`, and turns its error into a warning that goes on with `outcome`.
    template <class Body>
    void tolerate(std::string_view outcome, const Body& body) const {
        try {
            body();
        } catch (const Error& error) {
            // A file can hold millions of faults, and each costs time.
            if (++faults_ > maxFaults) throw;
            files.warn(withOutcome(error.message(), outcome));
        }
    }

    // Copies a property that is absent, or has as many finite numbers as `into`.
    void copyNumbers(std::span<const double> from, std::span<float> into, std::string_view user,
                     std::string_view property) const;
    // Likewise for one number.
    float number(double from, std::string_view user, std::string_view property) const;
    // These last as long as the document.
    std::string_view bufferPart(int index, std::size_t offset, std::size_t length, std::string_view user) const;
    std::string_view bufferView(int index, std::string_view user) const;
    // Elements of `width` to `orWidth` finite numbers. They last as long as the document.
    const Elements& accessor(int index, std::string_view user, std::size_t width, std::size_t orWidth = 0);
    // Of an accessor of `count` vectors. A sparse one takes time and room only for what it stores.
    const Changes& changes(int index, std::string_view user, std::size_t count);
    // Counts numbers about to be made against a limit, since a small file can ask for any amount.
    void spend(std::size_t numbers);

    ModelFiles& files;
    const ModelSource& source;
    tinygltf::Model file;  // without its buffers and images
    Resources resources;

private:
    static constexpr int maxFaults = 10000;

    struct Layout {
        int view;
        std::size_t offset;
        int componentType;
        bool normalized;
    };

    void parse(std::string_view json);
    void readBuffers(std::optional<std::string_view> glbData);
    std::string_view readBuffer(std::size_t index, std::optional<std::string_view> glbData);
    std::pair<std::string_view, std::string_view> chunksOfGlb(std::string_view bytes) const;
    void checkExtensions() const;
    std::vector<float> readNumbers(const Layout& layout, std::size_t count, std::size_t width, const std::string& user);
    const tinygltf::Accessor& checkedAccessor(int index, std::string_view user, std::size_t width,
                                              std::size_t orWidth) const;
    Elements readElements(int index, std::string_view user);
    // The places of the elements that a sparse accessor replaces, and their numbers.
    std::pair<std::vector<float>, std::vector<float>> readSparse(int index);
    void requireFinite(std::span<const float> element, std::size_t place, int index, std::string_view user) const;

    std::vector<std::string_view> buffers_;  // into the GLB, or into `bufferFiles_`
    std::deque<std::string> bufferFiles_;
    std::map<int, std::string> decompressed_;  // by buffer view
    std::map<int, Elements> decoded_;
    std::map<int, Changes> changes_;
    std::size_t budget_ = 0, bytesRead_ = 0;
    mutable int faults_ = 0;
};

}  // namespace corsac::formats::gltf
