#include "api/draw_impl.hpp"

namespace corsac {

void Draw::pushModel() { recorder_->scene.push(); }
void Draw::popModel() { recorder_->scene.pop(); }
void Draw::resetModel() { recorder_->scene.reset(); }
void Draw::translate(double x, double y, double z) { recorder_->scene.translate(x, y, z); }
void Draw::rotate(double angle, double x, double y, double z) { recorder_->scene.rotate(angle, x, y, z); }
void Draw::scale(double x, double y, double z) { recorder_->scene.scale(x, y, z); }
void Draw::scale(double factor) { scale(factor, factor, factor); }

void Draw::shear(double xy, double xz, double yx, double yz, double zx, double zy) {
    draw::requireUsable("draw:shear", "xy xz yx yz zx zy", xy, xz, yx, yz, zx, zy);
    const Mat4 matrix{{1, float(yx), float(zx), 0, float(xy), 1, float(zy), 0, float(xz), float(yz), 1, 0, 0, 0, 0, 1}};
    recorder_->scene.setMatrix("draw:shear", recorder_->scene.matrix().times(matrix));
}

void Draw::transform(const Mat4& matrix) {
    constexpr const char* call = "draw:transform";
    recorder_->scene.setMatrix(call, recorder_->scene.matrix().times(draw::requireAffine(call, matrix)));
}

void Draw::setModelMatrix(const Mat4& matrix) {
    constexpr const char* call = "draw:setModelMatrix";
    recorder_->scene.setMatrix(call, draw::Affine3{}.times(draw::requireAffine(call, matrix)));
}

Mat4 Draw::modelMatrix() const { return draw::matrixOf(recorder_->scene.matrix()); }

void Draw::cube(double x, double y, double z, double size) { recorder_->scene.cube(x, y, z, size); }
void Draw::sphere(double x, double y, double z, double radius, int segments) {
    recorder_->scene.sphere(x, y, z, radius, segments);
}
void Draw::plane(double x, double y, double z, double width, double depth) {
    recorder_->scene.plane(x, y, z, width, depth);
}

void Draw::mesh(const Mesh& mesh, double x, double y, double z, double scale) {
    this->mesh(mesh, x, y, z, scale, scale, scale);
}

void Draw::mesh(const Mesh& mesh, double x, double y, double z, double scaleX, double scaleY, double scaleZ) {
    recorder_->scene.mesh(mesh.data(), {x, y, z}, {scaleX, scaleY, scaleZ});
}

void Draw::meshRange(const Mesh& mesh, int first, int count, double x, double y, double z, double scale) {
    meshRange(mesh, first, count, x, y, z, scale, scale, scale);
}

void Draw::meshRange(const Mesh& mesh, int first, int count, double x, double y, double z, double scaleX, double scaleY,
                     double scaleZ) {
    recorder_->scene.meshRange(mesh.data(), first, count, {x, y, z}, {scaleX, scaleY, scaleZ});
}

void Draw::instances(const Mesh& mesh, std::span<const Instance> instances, double x, double y, double z) {
    recorder_->scene.instances(mesh.data(), instances, {x, y, z});
}

void Draw::line3D(double x1, double y1, double z1, double x2, double y2, double z2, double width) {
    recorder_->scene.line({x1, y1, z1}, {x2, y2, z2}, width);
}

void Draw::lines3D(std::span<const Vec3> points, double width) { recorder_->scene.lines(points, width); }
void Draw::polyline3D(std::span<const Vec3> points, double width) { recorder_->scene.polyline(points, width); }
void Draw::point3D(double x, double y, double z, double size) { recorder_->scene.point({x, y, z}, size); }
void Draw::points3D(std::span<const Vec3> points, double size) { recorder_->scene.points(points, size); }

void Draw::releaseMesh(const Mesh& mesh) { impl_->renderer.releaseMesh(mesh.data().live("draw:releaseMesh")); }

void Draw::reserveMeshSpace(std::uint64_t vertexBytes, std::uint64_t indexBytes) {
    impl_->renderer.reserveMeshSpace(vertexBytes, indexBytes);
}

}  // namespace corsac
