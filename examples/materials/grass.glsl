// A blade bends about its root, so each vertex says how far up the blade it is, and when the blade's turn comes.
attribute float bend;
attribute float phase;

uniform float time;

void vertex(inout Vertex v) {
    if (windy) {
        float gust = 0.6 + 0.4 * sin(1.7 * time - 0.8 * v.position.x) + 0.15 * sin(5.0 * time + 6.28 * phase);
        v.position += vec3(0.5, -0.12, 0.1) * gust * bend * bend;
    }
    v.color.rgb *= mix(0.6, 1.15, bend);
}
