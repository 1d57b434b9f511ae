// The road in bands of flat colour, which the palette keeps as they are.

uniform vec3 paints[5];  // two each for the floor and the walls, and one for lines

void surface(inout Surface s) {
    float across = abs(s.uv.x - 0.5) * 112.0;
    int band = int(mod(s.position.z / 128.0, 2.0));
    bool isLine = across > 24.0 && across < 25.5 || across < 0.8 && band == 0 && s.uv.y < 0.6;
    s.color.rgb = vec3(0.0);
    s.emission = isLine ? paints[4] : paints[(across < 24.0 ? 0 : 2) + (across < 40.0 ? band : 1 - band)];
}
