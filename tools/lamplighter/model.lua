-- A glTF document in the making: meshes of surfaces, and the nodes that place them.

local glb = require("harness.glb")

local append = glb.append

local function material(roughness, metallic, more)
  more = more or {}
  more.pbrMetallicRoughness = {
    roughnessFactor = roughness, metallicFactor = metallic, baseColorTexture = more.normalTexture and { index = 0 },
  }
  return more
end

local materials = {
  stone = material(0.62, 0, { normalTexture = { index = 1 } }),
  wood = material(0.7, 0, { normalTexture = { index = 1, scale = 0.4 } }),
  metal = material(0.38, 1),
  matte = material(0.95, 0, { doubleSided = true }),
  gloss = material(0.15, 0),
  rune = material(1, 0, {
    emissiveFactor = { 0.05, 0.7, 1 }, extensions = { KHR_materials_emissive_strength = { emissiveStrength = 6 } },
  }),
}

local Model = {}
Model.__index = Model

function Model.new()
  return setmetatable({ meshes = {}, nodes = {} }, Model)
end

-- A turn about Z, then X, then Y.
function Model.rotation(pitch, yaw, roll)
  local sx, cx, sy, cy = math.sin(pitch / 2), math.cos(pitch / 2), math.sin(yaw / 2), math.cos(yaw / 2)
  local x, y, z, w, sz, cz = cy * sx, sy * cx, -sy * sx, cy * cx, math.sin(roll / 2), math.cos(roll / 2)
  return { x * cz + y * sz, y * cz - x * sz, z * cz + w * sz, w * cz - z * sz }
end

function Model:mesh(...)
  return #append(self.meshes, { ... }) - 1
end

function Model:node(node)
  for _, key in ipairs({ "translation", "rotation", "scale" }) do
    for i, value in ipairs(node[key] or {}) do
      node[key][i] = tonumber((key == "rotation" and "%.4f" or "%.3f"):format(value))
    end
  end
  return #append(self.nodes, node) - 1
end

local function primitive(surface, accessor, isSkinned)
  local attributes = {
    POSITION = accessor("VEC3", surface.positions),
    NORMAL = accessor("VEC3", surface.normals),
    COLOR_0 = accessor("VEC3", surface.colors),
    TEXCOORD_0 = materials[surface.material].normalTexture and accessor("VEC2", surface.uvs),
  }
  if isSkinned then
    local weights = {}
    for i = 1, #surface.joints do
      weights[i] = i % 4 == 1 and 1 or 0
    end
    attributes.JOINTS_0, attributes.WEIGHTS_0 = accessor("VEC4", surface.joints, "uint8_t"), accessor("VEC4", weights)
  end
  return { attributes = attributes, indices = accessor("SCALAR", surface.indices, "uint16_t") }
end

-- A skinned model has a function `rig(document, accessor)`, which adds its skin and clips.
function Model:write(path)
  glb.write(path, function(accessor)
    local document, used, roots, isChild = { nodes = self.nodes, meshes = {}, materials = {} }, {}, {}, {}
    for i, surfaces in ipairs(self.meshes) do
      document.meshes[i] = { primitives = {} }
      for j, surface in ipairs(surfaces) do
        local name = surface.material
        materials[name].name = name
        used[name] = used[name] or #append(document.materials, materials[name]) - 1
        document.meshes[i].primitives[j] = primitive(surface, accessor, self.rig)
        document.meshes[i].primitives[j].material = used[name]
      end
    end
    for _, node in ipairs(self.nodes) do
      for _, child in ipairs(node.children or {}) do
        isChild[child] = true
      end
    end
    for index = 0, #self.nodes - 1 do
      roots[#roots + 1] = not isChild[index] and index or nil
    end
    document.scene, document.scenes = 0, { { nodes = roots } }
    if used.stone or used.wood then
      document.images = { { uri = "stone.png" }, { uri = "stone_normal.png" } }
      document.textures = { { source = 0 }, { source = 1 } }
    end
    document.extensionsUsed = used.rune and { "KHR_materials_emissive_strength" }
    if self.rig then
      self.rig(document, accessor)
    end
    return document
  end)
end

return Model
