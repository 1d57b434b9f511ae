#include "formats/gltf/draco.hpp"

#include "formats/gltf/values.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <algorithm>
#include <cmath>

namespace corsac::formats::gltf {
namespace {

// The numbers' worth of memory that Draco's own tables take for each triangle while it decodes.
constexpr std::size_t dracoCostPerFace = 16;

class DracoReader {
public:
    DracoReader(Document& document, const tinygltf::Primitive& from, const std::string& name)
        : document_(document), from_(from), name_("the Draco data of " + name),
          extension_(extension(from.extensions, dracoExtension)),
          bytes_(document.bufferView(integer(member(extension_, "bufferView"), -1), name_)) {}

    DracoMesh read() const {
        const std::size_t faces = claimedFaces();
        if (3 * faces > Document::maxElements) {
            fail("{}: {} has {} triangles, over the limit of {} in one primitive; simplify or split the mesh",
                 document_.source.path, name_, faces, Document::maxElements / 3);
        }
        document_.spend(dracoCostPerFace * faces);
        const std::unique_ptr<draco::Mesh> mesh = decode();

        DracoMesh made{.vertexCount = mesh->num_points()};
        made.indices.reserve(std::size_t{3} * mesh->num_faces());
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
            for (const draco::PointIndex& point : mesh->face(face)) {
                if (point.value() >= made.vertexCount) refuseDamaged("a triangle names a vertex that it lacks");
                made.indices.push_back(point.value());
            }
        }
        const Value& ids = member(extension_, "attributes");
        for (const auto& [semantic, accessor] : from_.attributes) {
            if (!ids.Has(semantic)) continue;
            const int id = mesh->GetAttributeIdByUniqueId(integer(ids.Get(semantic), -1));
            if (id < 0) document_.refuse("{} lacks its {:.40}", name_, semantic);
            draco::PointAttribute& attribute = *mesh->attribute(id);
            attribute.set_normalized(document_.at(document_.file.accessors, accessor, name_, "accessor").normalized);
            made.attributes.emplace(semantic, elementsOf(attribute, made.vertexCount));
        }
        return made;
    }

private:
    [[noreturn]] void refuseDamaged(std::string cause) const {
        cause.erase(cause.find_last_not_of(". ") + 1);
        document_.refuse("{} is damaged or cut short ({})", name_, cause);
    }

    // Draco allocates for the triangles that its header claims, before it has read any.
    std::size_t claimedFaces() const {
        draco::DecoderBuffer in;
        in.Init(bytes_.data(), bytes_.size());
        draco::DracoHeader header{};
        if (const draco::Status status = draco::PointCloudDecoder::DecodeHeader(&in, &header); !status.ok())
            refuseDamaged(status.error_msg_string());
        if (header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 || header.version_minor != 2)
            document_.refuse("{} is not a mesh of version 2.2, as glTF requires", name_);
        draco::GeometryMetadata metadata;
        bool whole =
            (header.flags & METADATA_FLAG_MASK) == 0 || draco::MetadataDecoder().DecodeGeometryMetadata(&in, &metadata);
        std::uint8_t traversal = 0;
        std::uint32_t vertices = 0, faces = 0;
        if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING)
            whole = whole && in.Decode(&traversal) && draco::DecodeVarint(&vertices, &in);
        if (!whole || !draco::DecodeVarint(&faces, &in)) refuseDamaged("its header cannot be read");
        return faces;
    }

    std::unique_ptr<draco::Mesh> decode() const {
        draco::DecoderBuffer in;
        in.Init(bytes_.data(), bytes_.size());
        auto mesh = std::make_unique<draco::Mesh>();
        draco::Status status;
        try {
            status = draco::Decoder().DecodeBufferToGeometry(&in, mesh.get());
        } catch (const std::exception&) {
            refuseDamaged("it asks for more memory than there is");
        }
        if (!status.ok()) refuseDamaged(status.error_msg_string());
        return mesh;
    }

    Elements elementsOf(const draco::PointAttribute& attribute, std::size_t count) const {
        const std::size_t width = attribute.num_components();
        if (width == 0 || width > 16 || (!attribute.is_mapping_identity() && attribute.indices_map_size() < count))
            refuseDamaged("an attribute does not fit its vertices");
        document_.spend(count * width);
        Elements elements{.count = count, .width = width, .numbers = std::vector<float>(count * width)};
        for (std::size_t i = 0; i < count; ++i) {
            const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(i));
            if (value.value() >= attribute.size() || !attribute.ConvertValue(value, &elements.numbers[i * width]))
                refuseDamaged("a vertex has no value");
        }
        if (!std::ranges::all_of(elements.numbers, [](float number) { return std::isfinite(number); }))
            refuseDamaged("a number is not finite");
        return elements;
    }

    Document& document_;
    const tinygltf::Primitive& from_;
    std::string name_;
    const Value& extension_;
    std::string_view bytes_;
};

}  // namespace

DracoMesh decodeDraco(Document& document, const tinygltf::Primitive& from, const std::string& name) {
    return DracoReader(document, from, name).read();
}

}  // namespace corsac::formats::gltf
