#version 330 core
uniform sampler2D picture;
in vec2 place;
layout(location = 0) out vec4 colour;

void main() {
    colour = texture(picture, place);
}
