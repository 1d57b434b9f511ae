#include "api/draw_impl.hpp"

namespace corsac {

void Draw::pushModel() { impl_->recorder.pushModel(); }
void Draw::popModel() { impl_->recorder.popModel(); }
void Draw::resetModel() { impl_->recorder.resetModel(); }
void Draw::translate(double x, double y, double z) { impl_->recorder.translate(x, y, z); }
void Draw::rotate(double angle, double x, double y, double z) { impl_->recorder.rotate(angle, x, y, z); }
void Draw::scale(double x, double y, double z) { impl_->recorder.scale(x, y, z); }
void Draw::scale(double factor) { scale(factor, factor, factor); }

void Draw::cube(double x, double y, double z, double size) { impl_->recorder.cube(x, y, z, size); }
void Draw::sphere(double x, double y, double z, double radius, int segments) {
    impl_->recorder.sphere(x, y, z, radius, segments);
}
void Draw::plane(double x, double y, double z, double width, double depth) {
    impl_->recorder.plane(x, y, z, width, depth);
}

void Draw::mesh(const Mesh& mesh, double x, double y, double z, double scale) {
    this->mesh(mesh, x, y, z, scale, scale, scale);
}

void Draw::mesh(const Mesh& mesh, double x, double y, double z, double scaleX, double scaleY, double scaleZ) {
    impl_->recorder.mesh(mesh.data(), {x, y, z}, {scaleX, scaleY, scaleZ});
}

void Draw::meshRange(const Mesh& mesh, int first, int count, double x, double y, double z, double scale) {
    meshRange(mesh, first, count, x, y, z, scale, scale, scale);
}

void Draw::meshRange(const Mesh& mesh, int first, int count, double x, double y, double z, double scaleX, double scaleY,
                     double scaleZ) {
    impl_->recorder.meshRange(mesh.data(), first, count, {x, y, z}, {scaleX, scaleY, scaleZ});
}

void Draw::instances(const Mesh& mesh, std::span<const Instance> instances, double x, double y, double z) {
    impl_->recorder.instances(mesh.data(), instances, {x, y, z});
}

void Draw::releaseMesh(const Mesh& mesh) { impl_->renderer.releaseMesh(mesh.data().live("draw:releaseMesh")); }

void Draw::reserveMeshSpace(std::uint64_t vertexBytes, std::uint64_t indexBytes) {
    impl_->renderer.reserveMeshSpace(vertexBytes, indexBytes);
}

}  // namespace corsac
