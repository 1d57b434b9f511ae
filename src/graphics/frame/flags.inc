// The bits of the records in records.hpp. This text is both C++ and GLSL.

// What the records of a draw use. Its shaders are specialised to these, so that nothing else costs anything.
const uint useTexture = 0x1U;
const uint useOwnTexture = 0x2U;  // one that is not in the atlas
const uint useFullFilter = 0x4U;  // wrapping, rows or anisotropy, which the quick path for sprites lacks
const uint useCutout = 0x8U;
const uint useShapes = 0x10U;
const uint useTriangles = 0x20U;
const uint useColors = 0x40U;
const uint useSkin = 0x80U;
const uint useTiles = 0x100U;
const uint useEmissiveMap = 0x200U;
const uint useBlending = 0x400U;
const uint useBlendModes = 0x800U;  // records whose blend is not styleAlpha
const uint useCustom = 0x1000U;  // a game's shader
const uint useOutlines = 0x2000U;  // shapes that keep numbers in their paint
const uint useMaterials = 0x4000U;
const uint useGlow = 0x8000U;  // a texture with emission
const uint useMipmaps = 0x10000U;  // that may be read; without them, a sprite on the quick path takes one tap
const uint useFringes = 0x20000U;
const uint useBeams = 0x40000U;
const uint useSoftness = 0x80000U;  // effects that fade in front of solids, as mist does
const uint useNearest = 0x100000U;  // a texture with that filter
const uint useMorphs = 0x200000U;  // only instances have it, so it shares its bit with the next
const uint useAlpha = 0x200000U;  // of the picture that a `post` function reads
const uint useNearestPicture = 0x400000U;  // likewise
const uint useAtlas = 0x800000U;  // or the tile pages; with useOwnTexture alone, every texture is an own one
const uint useMaps = 0x1000000U;  // a material's normal, metallic-roughness or occlusion map
const uint useRepeats = 0x2000000U;  // a paint with paintSamplerWraps; textures outside the atlas get such a sampler
const uint useManyTaps = 0x4000000U;  // a texture that one tap cannot read everywhere: it has levels, rows or seams
const uint useLargeTiles = 0x8000000U;
// What differs among the spans of a batch.
const uint useClips = 0x10000000U;
const uint useValueSets = 0x20000000U;
// Polygons and polylines that the vertex shader expands; see path_flags.inc.
const uint useFills = 0x40000000U;
const uint useStrokes = 0x80000000U;

// What a view has. Every material's shaders are specialised to these too.
const uint viewLights = 0x1U;  // ambient light and fog too
const uint viewShadows = 0x2U;
const uint viewPointLights = 0x4U;
const uint viewLightMaps = 0x8U;
const uint viewSunFog = 0x10U;  // four colours, and any sky
const uint viewPerspective = 0x20U;
const uint viewCurvature = 0x40U;
const uint viewFloatTarget = 0x80U;
const uint viewShrinks = 0x100U;  // it shows sprites below their own size
const uint viewMoreLights = 0x200U;  // in its list, beside the sun
const uint viewSecondShadows = 0x400U;  // one of those casts too
const uint viewLamps = 0x800U;  // some of its point lights have a LampRecord
const uint viewLampShadows = 0x1000U;
const uint viewOcclusion = 0x2000U;
const uint viewOverlaid = 0x10000U;  // its picture will be laid over earlier drawing, which it tints separately
const uint viewPhysical = 0x20000U;
const uint viewLinearTarget = 0x40000U;  // it is physical, and is tone mapped afterwards
const uint viewEnvironment = 0x80000U;   // it is physical, and cube maps hold its surroundings

// What a draw does to its target, other than colour it.
const uint passDepthOnly = 0x1U;
const uint passMaskWrite = 0x2U;
const uint passReplace = 0x4U;
const uint passFromCamera = 0x10U;  // with passDepthOnly: it is the picture's depth, and not a shadow map
const uint passOpaqueTexels = 0x20U;  // only those texels of a translucent surface that hide all behind them

// A record's style: the paint's index, then a blend, a kind, and which corners of a triangle are transparent.
const uint stylePaintMask = 0xffffffU;
const uint styleBlendMask = 0x3000000U;
const uint styleAlpha = 0x0U;
const uint stylePremultiplied = 0x1000000U;
const uint styleAdd = 0x2000000U;
const uint styleKindShift = 26U;
const uint styleFadeShift = 29U;
// An instance has no kind and no corners.
const uint styleCastsNone = 0x80000000U;
const uint styleSorted = 0x40000000U;  // a translucent part of a model
const uint styleTwoSided = 0x20000000U;  // the back of a face is lit with its normal reversed

// What a part's mesh has, in Part::uses beside useColors and useSkin.
const uint partTangents = 0x1U;
const uint partSecondUvs = 0x2U;

// An effect's style has these instead of a kind. With none, it is a billboard.
const uint effectBeam = 0x4000000U;
const uint effectMist = 0x8000000U;
const uint effectLit = 0x10000000U;

const uint kindPlain = 0U;
const uint kindDisc = 1U;
const uint kindBox = 2U;
const uint kindRing = 3U;     // shape = outline, aspect
const uint kindRounded = 4U;  // shape = outline, aspect, radius
const uint kindArc = 5U;      // shape = outline, middle angle, half the opening
const uint kindTriangle = 6U;
const uint kindRichTriangle = 7U;  // its style names a Corners record, which names the paint

// A paint's info.
const uint paintPageMask = 0x7ffU;  // its page of the atlas, or else its Storage::key
const uint paintLevelShift = 11U;  // 4 bits: the last mip level that may be read
const uint paintTextured = 0x8000U;
const uint paintOwn = 0x10000U;
const uint paintNearest = 0x20000U;
const uint paintRepeatU = 0x40000U;
const uint paintRepeatV = 0x80000U;
const uint paintMirrorU = 0x100000U;
const uint paintPremultiplied = 0x200000U;  // the game gave its texels that way
const uint paintEndsRight = 0x400000U;      // the region reaches the texture's right edge
const uint paintEndsBottom = 0x800000U;
const uint paintSolid = 0x1000000U;  // what survives the cutoff is opaque, but for the tint
const uint paintUnlit = 0x2000000U;
const uint paintMaterial = 0x4000000U;     // more entries follow it; see material_flags.inc
const uint paintEmissive = 0x8000000U;     // shape = the emissive colour
const uint paintSamplerWraps = 0x10000000U;  // it repeats, and only along whole sides of an image of its own
const uint paintLargeTile = 0x20000000U;     // its page is one of `tilePages`
const uint paintMirrorV = 0x40000000U;
// Both bits, which never meet otherwise: its texels are still to be multiplied by their alpha. It needs useFullFilter.
const uint paintStraight = paintOwn | paintLargeTile;

// How many textures outside the atlas a batch of quads can show.
const uint maxBatchTextures = 16U;

// A chunk of a retained batch has at most 2 to this power of instances.
const uint chunkShift = 8U;

// Paint 0 is plain colour. The next ones are the layers that a mesh's tiles can name.
const uint firstTilePaint = 1U;
const uint tileLayers = 43U;

// The bins of point lights: the side of a cell in pixels, and the number of slices of depth.
const uint lightCellSize = 8U;
const uint lightSlices = 256U;
