#pragma once

#include "formats/model.hpp"

#include <map>

namespace corsac::formats {

// Gathers a model's images, and decodes none until their headers have shown that together they are within the limits.
class ModelImages {
public:
    explicit ModelImages(const ModelSource& source) : source_(source) {}

    std::optional<int> find(const std::string& name) const;
    // Gives the image's index in the model. A name that was added before keeps its first bytes.
    int add(std::string bytes, const std::string& name);
    std::vector<Pixels> decode() &&;

private:
    struct Encoded {
        std::string bytes, place;
    };

    const ModelSource& source_;
    std::vector<Encoded> images_;
    std::map<std::string, int> indices_;
    std::uint64_t bytes_ = 0, pixels_ = 0;
};

}  // namespace corsac::formats
