#version 430 core
layout(location = 1) uniform vec4 fill;
out vec4 colour;

void main() {
    colour = fill;
}
