#pragma once

#include "formats/model.hpp"
#include "support/samples.hpp"

#include <map>

inline corsac::formats::ModelData parseFiles(const std::string& path, const std::map<std::string, std::string>& files) {
    return corsac::formats::parseModel(files.at(path), {path, [&](const std::string& name) {
                                                            return files.contains(name) ? std::optional(files.at(name))
                                                                                        : std::nullopt;
                                                        }});
}

inline corsac::formats::ModelData parseSample(const std::string& name) {
    return corsac::formats::parseModel(sample(name), {samplePath(name), readFile});
}

// Writes a glTF file in memory. Accessor n lies in buffer view n, and accessor 0 is a triangle.
class Gltf {
public:
    Gltf() { add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    template <class Number>
    Gltf& add(const std::string& type, const std::vector<Number>& numbers, const std::string& more = "") {
        const int component =
            std::is_same_v<Number, float> ? 5126 : 5120 + 2 * (sizeof(Number) - 1) + std::is_unsigned_v<Number>;
        const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type[3] - '0';
        const std::size_t size = numbers.size() * sizeof(Number);
        const std::string comma = count_ == 0 ? "" : ",";
        views_ += comma + R"({"buffer":0,"byteOffset":)" + std::to_string(bytes_.size()) + R"(,"byteLength":)" +
                  std::to_string(size) + "}";
        accessors_ += comma + R"({"bufferView":)" + std::to_string(count_++) + R"(,"type":")" + type +
                      R"(","componentType":)" + std::to_string(component) + R"(,"count":)" +
                      std::to_string(numbers.size() / width) + more + "}";
        bytes_.append(reinterpret_cast<const char*>(numbers.data()), size);
        return *this;
    }

    // `members` come last, so they replace the default mesh and node, or anything else.
    std::string json(const std::string& members) const {
        return R"({"asset":{"version":"2.0"},"buffers":[{"uri":"a%20b.bin","byteLength":)" +
               std::to_string(bytes_.size()) + R"(}],"bufferViews":[)" + views_ + R"(],"accessors":[)" + accessors_ +
               R"(],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"nodes":[{"mesh":0}])" +
               (members.empty() ? "" : ",") + members + "}";
    }

    corsac::formats::ModelData parseText(const std::string& text) const {
        std::map<std::string, std::string> all = files;
        all.insert({{"art/m.gltf", text}, {"art/a b.bin", bytes_}});
        return parseFiles("art/m.gltf", all);
    }

    corsac::formats::ModelData parse(const std::string& members = "") const { return parseText(json(members)); }

    std::map<std::string, std::string> files;

private:
    std::string bytes_, views_, accessors_;
    int count_ = 0;
};
