#pragma once

// Makes the handles of assets follow their files under --watch. Each loader calls one of these on what it has made.

#include "api/draw_impl.hpp"
#include "frame/post.hpp"

namespace corsac::api {

// Gives a shader another version of its program, and keeps the values that still fit.
void changeProgram(draw::ShaderState& shader, std::shared_ptr<const draw::Program> program);

// `texture` has its path.
void followImage(const Texture& texture);
// Keeps a region inside its texture, if that follows a file and may shrink.
void followRegion(const std::shared_ptr<draw::Image>& region);
void followShader(const Shader& shader);
void followLightMap(const LightMap& map, const std::string& path, std::function<LightMap()> load);
void followLut(const Lut& lut, std::weak_ptr<Draw::Impl> owner,
               std::function<std::shared_ptr<const draw::ColorTable>()> load);

}  // namespace corsac::api
