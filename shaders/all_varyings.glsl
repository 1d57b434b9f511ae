// lavapipe 25 drops the outputs that a vertex stage never mentions. If the fragment stage mentions one of those, it
// then reads later ones from the wrong places. This mentions all of varyings.glsl, in code that specialisation removes.
void mentionVaryings() {
    if (!USES(0U)) return;
    vInfo = vStyle = vTapStep = vBandAndCutoff = vMaps = vPath = 0U;
    vEmission = 0.0;
    vTexel = vUv = vQuickTexel = vFringe = vSharedUv = vPathPast = vec2(0.0);
    vShape = vPosition = vNormal = vec3(0.0);
    vColor = vRegion = vEmissionAndNormalUv = vRoughnessAndOcclusionUv = vTangent = vFinish = vPathEdges = vec4(0.0);
    vPacked = vPathSeams = uvec4(0U);
#ifdef GAME_SHADER
    vData = vImageUv = vec4(0.0);
    vImageInfo = vValueSet = 0U;
#endif
#ifdef MIXED
    vClip = uvec2(0U);
#endif
}
