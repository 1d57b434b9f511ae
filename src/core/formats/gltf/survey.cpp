#include "formats/gltf/survey.hpp"

#include "base/fail.hpp"

#include <nlohmann/json.hpp>

namespace corsac::formats::gltf {
namespace {

using Json = nlohmann::json;

constexpr int maxNesting = 128;
constexpr std::size_t maxValues = 1 << 23, maxObjects = 1 << 21, maxListed = 65536;
constexpr std::uint64_t maxBufferBytes = std::uint64_t{1} << 30;

class Surveyor : public Json::json_sax_t {
public:
    explicit Surveyor(const std::string& path) : path_(path) {}

    bool null() override { return countOther(); }
    bool boolean(bool /*value*/) override { return countOther(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
    bool string(string_t& value) override {
        if (Resource* resource = resourceAt("uri")) resource->uri = std::move(value);
        return countOther();
    }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(); }
    bool end_object() override { return close(); }
    bool parse_error(std::size_t, const std::string&, const Json::exception&) override { return false; }

    bool key(string_t& key) override {
        if (depth_ == 1) list_ = key, listed_ = 0;
        if (depth_ == 1 && resourceList() != nullptr) resourceList()->clear();
        key_ = key;
        const bool placesNode = depth_ == 3 && list_ == "nodes" &&
                                (key == "translation" || key == "rotation" || key == "scale" || key == "matrix");
        const bool isColor = list_ == "materials" &&
                             ((depth_ == 3 && key == "emissiveFactor") || (depth_ == 4 && key == "baseColorFactor"));
        numbers_ = placesNode || isColor ? key : "";
        keyDepth_ = depth_;
        return true;
    }

    bool start_object(std::size_t /*size*/) override {
        if (++objects_ > maxObjects) refuse(maxObjects, "JSON objects");
        const bool isLimited = list_ != "accessors" && list_ != "bufferViews" && list_ != "extras";
        if (depth_ == 2 && ++listed_ > maxListed && isLimited) refuse(maxListed, list_);
        if (depth_ == 2 && resourceList() != nullptr) resourceList()->emplace_back();
        return open();
    }

    bool number_unsigned(number_unsigned_t value) override {
        if (Resource* buffer = list_ == "buffers" ? resourceAt("byteLength") : nullptr) {
            if (value > maxBufferBytes - bufferBytes_) refuse(maxBufferBytes, "bytes in its buffers");
            bufferBytes_ += buffer->byteLength = value;
        }
        if (Resource* image = resourceAt("bufferView"))
            image->bufferView = static_cast<int>(std::min<number_unsigned_t>(value, std::numeric_limits<int>::max()));
        return count();
    }

    Resources resources;

private:
    std::vector<Resource>* resourceList() {
        return list_ == "buffers" ? &resources.buffers : list_ == "images" ? &resources.images : nullptr;
    }

    // The buffer or image that is being read, if the value at hand is that member of it.
    Resource* resourceAt(std::string_view member) {
        std::vector<Resource>* list = depth_ == 3 && key_ == member ? resourceList() : nullptr;
        return list == nullptr || list->empty() ? nullptr : &list->back();
    }

    [[noreturn]] void refuse(std::uint64_t limit, std::string_view what) const {
        fail("{}: it is over the limit of {} {:.40}; simplify or split the model", path_, limit, what);
    }

    bool count() {
        if (++values_ > maxValues) refuse(maxValues, "JSON values");
        key_.clear();
        return true;
    }

    // tinygltf would drop the whole list without a word. JavaScript writes NaN as null.
    bool countOther() {
        if (numbers_.empty() || depth_ <= keyDepth_) return count();
        fail("{}: the {} of item {} of its {} holds something that is not a number; export the model again", path_,
             numbers_, listed_ - 1, list_);
    }

    bool open() {
        if (++depth_ > maxNesting)
            fail("{}: its JSON nests more than {} deep; export the model again", path_, maxNesting);
        return count();
    }

    bool close() {
        --depth_;
        numbers_.clear();
        return true;
    }

    const std::string& path_;
    std::string list_;     // the member of the root that is being read
    std::string key_;      // of the value that comes next, if it has one
    std::string numbers_;  // the key of the list of numbers that is being read, if it is one that Corsac uses
    std::size_t values_ = 0, objects_ = 0, listed_ = 0;
    std::uint64_t bufferBytes_ = 0;
    int depth_ = 0, keyDepth_ = 0;
};

}  // namespace

Resources survey(std::string_view json, const std::string& path) {
    Surveyor surveyor(path);
    return Json::sax_parse(json, &surveyor) ? std::move(surveyor.resources) : Resources{};
}

}  // namespace corsac::formats::gltf
