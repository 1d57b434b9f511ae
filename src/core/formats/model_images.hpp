#pragma once

#include "formats/model_files.hpp"

#include <map>

namespace corsac::formats {

// Gathers a model's images, and decodes none until their headers have shown that together they are within the limits.
// One that is missing or cannot be decoded is a warning, and its materials do without it.
class ModelImages {
public:
    explicit ModelImages(ModelFiles& files) : files_(files) {}

    // Each gives a number for a material's `image`, which `finish` corrects.

    // The file that `name` stands for in the file at `referrer`. `place` tells the user where that name is.
    int addFile(const std::string& referrer, const std::string& name, const std::string& place);
    // `read` is called only the first time for each name, and may throw.
    int addEmbedded(const std::string& name, const std::function<std::string()>& read);
    // `color`, or white if that is `none`, with `mask` for its alpha: the mask's own alpha, or else its brightness.
    int addMasked(int color, int mask);
    // A map of roughness, made from one whose alpha, times `factor`, is glossiness.
    int addRoughness(int glossiness, float factor);
    // The image if it is a normal map, and otherwise one that is lost. MTL files name height maps in the same way.
    int addIfNormalMap(int image);

    // Decodes them into the model. Call it once, when all its materials are there.
    void finish(ModelData& model) &&;

private:
    struct Image {
        std::string bytes, place;  // no bytes if it is unusable, or is made of others
        std::uint64_t pixels = 0;
        std::function<Pixels(const std::vector<Pixels>& decoded)> derive;  // from earlier images
    };

    int add(Image image);
    // Runs `body`, and gives whether it went without an error.
    bool attempt(const std::function<void()>& body);

    ModelFiles& files_;
    std::vector<Image> images_;
    std::map<std::pair<std::string, std::string>, int> references_;
    std::map<std::string, int> named_;
    std::map<std::pair<int, int>, int> masked_;
    std::map<std::pair<int, float>, int> roughened_;
    std::map<int, int> normalMaps_;
    std::uint64_t bytes_ = 0, pixels_ = 0;
};

}  // namespace corsac::formats
