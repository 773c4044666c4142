layout(location = 0) in vec3 vertexPosition;
layout(location = 2) in vec3 vertexNormal;

out vec3 metres;
out vec3 size;
out vec3 face;
out vec3 normal;
out vec3 world;

// The grid is measured from a corner of the scaled unit cube, so it stays in metres at any size.
void main() {
    mat3 axes = mat3(fyrox_instanceData.worldMatrix);
    size = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
    metres = (vertexPosition + 0.5) * size;
    face = vertexNormal;
    world = vec3(fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0));
    normal = axes * (vertexNormal / (size * size));
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
}
