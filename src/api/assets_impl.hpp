#pragma once

#include "api/draw_impl.hpp"

#include <corsac/assets.hpp>
#include <corsac/model.hpp>
#include <corsac/post.hpp>

#include <map>

namespace corsac {

namespace api {
struct FontLibrary;
class LoadQueue;
}  // namespace api

struct Assets::Impl {
    // Throws if the Draw is gone.
    Draw::Impl& draw(const char* call) const;

    std::weak_ptr<Draw::Impl> owner;
    Draw* front = nullptr;  // whose Impl that is
    std::multimap<std::string, Texture> images;
    std::map<std::string, Mesh> objs;
    std::map<std::string, Model> models;
    std::map<std::string, Lut> luts;
    std::map<std::string, Panorama> panoramas;
    std::multimap<std::string, Shader> shaders;
    std::shared_ptr<api::FontLibrary> fonts;  // made when it is first needed
    std::shared_ptr<api::LoadQueue> loads;    // likewise
};

// The file's bytes. `kind` is as in lupa's error for a missing one: "cannot open image 'fox.png'".
std::string readAsset(const char* kind, const std::string& path);

}  // namespace corsac
