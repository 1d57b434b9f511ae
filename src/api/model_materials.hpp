#pragma once

// The materials of a model: from its file's plain data to what it is drawn with.

#include "api/asset_steps.hpp"
#include "api/model_drawable.hpp"

namespace corsac::api {

// Takes the images and the materials out of `data`. Safe on any thread.
void decodeMaterials(formats::ModelData& data, DecodedModel& decoded);
// `textures` are those of its pictures.
std::vector<Material> makeMaterials(const DecodedModel& decoded, std::span<const Texture> textures);
// So that a game's handles stay good, each of `old` takes the place of its namesake in the file's new version.
void keepMaterials(const model::Drawable& old, model::Drawable& fresh);

}  // namespace corsac::api
